package cartago;

import java.io.Serializable;

/** A workspace. Agents know it by an atom. */
public final class WorkspaceId implements Serializable {
  private final String atom;
  private final String path;

  public WorkspaceId(String atom, String path) {
    this.atom = atom;
    this.path = path;
  }

  public String atom() {
    return atom;
  }

  public String getFullName() {
    return path;
  }

  public String getName() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof WorkspaceId id && atom.equals(id.atom);
  }

  @Override
  public int hashCode() {
    return atom.hashCode();
  }

  @Override
  public String toString() {
    return getName();
  }
}
