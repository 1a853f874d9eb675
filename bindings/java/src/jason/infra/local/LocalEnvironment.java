package jason.infra.local;

import conatus.bridge.Engine;
import conatus.bridge.EnvironmentLink;
import conatus.bridge.Failure;
import conatus.bridge.Perception;
import conatus.bridge.Ticket;
import jason.asSemantics.ActionExec;
import jason.asSyntax.Structure;
import jason.environment.Environment;
import jason.environment.EnvironmentInfraTier;
import jason.runtime.RuntimeServices;
import jason.runtime.RuntimeServicesFactory;

/** What an environment has of the system. */
public class LocalEnvironment implements EnvironmentInfraTier {
  private final Environment environment;

  public LocalEnvironment(Environment environment) {
    this.environment = environment;
  }

  public Environment getUserEnvironment() {
    return environment;
  }

  @Override
  public void informAgsEnvironmentChanged(String... agents) {
    Perception.endRefill();
    Engine.announce();
  }

  @Override
  public RuntimeServices getRuntimeServices() {
    return RuntimeServicesFactory.get();
  }

  @Override
  public boolean isRunning() {
    return EnvironmentLink.isRunning();
  }

  @Override
  public void actionExecuted(String agent, Structure action, boolean succeeded, Object token) {
    ((Ticket) token).end(succeeded ? null : Failure.ofAction(new ActionExec(action, null)));
  }
}
