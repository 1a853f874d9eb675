package conatus.bridge;

import jason.asSyntax.Structure;
import jason.environment.Environment;
import jason.infra.local.LocalEnvironment;

/** The project's environment, if that is written in Java. */
public final class EnvironmentLink {
  private static volatile LocalEnvironment infrastructure;
  private static volatile boolean isRunning;

  private EnvironmentLink() {}

  static void start(String className, String[] arguments) throws Failure.Context {
    try {
      Environment environment = AgentLink.make(className, Environment.class);
      infrastructure = new LocalEnvironment(environment);
      isRunning = true;
      environment.setEnvironmentInfraTier(infrastructure);
      Perception.open(environment);
      environment.init(arguments);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      isRunning = false;
      throw new Failure.Context("the environment " + className + " did not start", e);
    }
    GridTrace.update();
  }

  static void stop() {
    if (!isRunning) {
      return;
    }
    isRunning = false;
    try {
      infrastructure.getUserEnvironment().stop();
    } catch (RuntimeException e) {
      Services.abort("the environment failed as it stopped: " + Failure.describe(e));
    }
  }

  /** Null if there is none. */
  public static LocalEnvironment infrastructure() {
    return infrastructure;
  }

  public static boolean isRunning() {
    return isRunning;
  }

  public static void act(String agent, Structure action, Ticket ticket) {
    if (infrastructure == null) {
      ticket.passOn(agent, action);
      return;
    }
    try {
      infrastructure.getUserEnvironment().scheduleAction(agent, action, ticket);
    } catch (Throwable e) {
      ticket.end(Failure.inEnvironment(action, e));
    }
  }
}
