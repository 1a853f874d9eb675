package jason.infra.local;

import conatus.bridge.AgentLink;
import conatus.bridge.Engine;
import conatus.bridge.EnvironmentLink;
import conatus.bridge.Services;
import jason.runtime.RuntimeServices;
import jason.runtime.RuntimeServicesFactory;
import java.util.LinkedHashMap;
import java.util.Map;

/** The running system, for code that has no other way to reach it. */
public class BaseLocalMAS {
  private static final BaseLocalMAS RUNNER = new RunLocalMAS();

  BaseLocalMAS() {}

  public static BaseLocalMAS getRunner() {
    return RUNNER;
  }

  public RuntimeServices getRuntimeServices() {
    return RuntimeServicesFactory.get();
  }

  /** Null unless the environment is written in Java. */
  public LocalEnvironment getEnvironmentInfraTier() {
    return EnvironmentLink.infrastructure();
  }

  /** Null if there is no such agent. */
  public LocalAgArch getAg(String name) {
    return getAgs().get(name);
  }

  public Map<String, LocalAgArch> getAgs() {
    Map<String, LocalAgArch> all = new LinkedHashMap<>();
    Services.agentNames().forEach(name -> all.put(name, AgentLink.named(name).lastArchitecture()));
    return all;
  }

  public int getNbAgents() {
    return Services.agentNames().size();
  }

  public boolean isRunning() {
    return Engine.isOpen();
  }

  public void finish() {
    finish(0, true, 0);
  }

  public void finish(int delay, boolean endsProcess, int status) {
    Services.stop(delay, status);
  }
}
