package jason.environment;

import jason.asSyntax.Structure;
import jason.runtime.RuntimeServices;

/** What an environment has of the system. */
public interface EnvironmentInfraTier {
  void informAgsEnvironmentChanged(String... agents);

  RuntimeServices getRuntimeServices();

  boolean isRunning();

  /** From any thread. The token is the one that {@code scheduleAction} was given. */
  void actionExecuted(String agent, Structure action, boolean succeeded, Object token);
}
