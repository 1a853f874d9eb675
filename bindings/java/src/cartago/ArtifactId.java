package cartago;

import java.io.Serializable;

/** An artifact. Agents know it by an atom. */
public final class ArtifactId implements Serializable {
  private final String atom;
  private final String name;
  private final String type;
  private final AgentId creator;
  private final WorkspaceId workspace;

  public ArtifactId(String atom, String name, String type, AgentId creator,
      WorkspaceId workspace) {
    this.atom = atom;
    this.name = name;
    this.type = type;
    this.creator = creator;
    this.workspace = workspace;
  }

  public String atom() {
    return atom;
  }

  public String getName() {
    return name;
  }

  public String getArtifactType() {
    return type;
  }

  public AgentId getCreatorId() {
    return creator;
  }

  public WorkspaceId getWorkspaceId() {
    return workspace;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ArtifactId id && atom.equals(id.atom);
  }

  @Override
  public int hashCode() {
    return atom.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
