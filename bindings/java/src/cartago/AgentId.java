package cartago;

import java.io.Serializable;

/** An agent, as an artifact knows it. */
public final class AgentId implements Serializable {
  private final String name;

  public AgentId(String name) {
    this.name = name;
  }

  public String getAgentName() {
    return name;
  }

  public String getGlobalId() {
    return name;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof AgentId id && name.equals(id.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
