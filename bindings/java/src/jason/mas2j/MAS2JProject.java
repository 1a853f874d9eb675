package jason.mas2j;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** What a project file says. */
public class MAS2JProject implements Serializable {
  private String name;
  private ClassParameters infrastructure;
  private ClassParameters environment;
  private ClassParameters control;
  private final List<AgentParameters> agents = new ArrayList<>();

  public String getSocName() {
    return name;
  }

  public void setSocName(String name) {
    this.name = name;
  }

  public ClassParameters getInfrastructure() {
    return infrastructure;
  }

  public void setInfrastructure(ClassParameters infrastructure) {
    this.infrastructure = infrastructure;
  }

  public ClassParameters getEnvClass() {
    return environment;
  }

  public void setEnvClass(ClassParameters environment) {
    this.environment = environment;
  }

  public ClassParameters getControlClass() {
    return control;
  }

  public void setControlClass(ClassParameters control) {
    this.control = control;
  }

  public void addAgent(AgentParameters agent) {
    agents.add(agent);
  }

  public List<AgentParameters> getAgents() {
    return agents;
  }

  /** Null if there is none. */
  public AgentParameters getAg(String agent) {
    return agents.stream().filter(each -> each.name.equals(agent)).findFirst().orElse(null);
  }
}
