package conatus;

import conatus.bridge.Engine;
import conatus.bridge.Records;
import conatus.bridge.Timers;
import jason.asSyntax.Term;

/** The run's parameters and metrics, for Java in a sweep. Jason has no such class. */
public final class Experiment {
  private Experiment() {}

  /** Throws IllegalStateException if the project declares no such parameter. */
  public static Term parameter(String name) {
    return Engine.ask("parameter", name);
  }

  public static double number(String name) {
    return Records.number(parameter(name));
  }

  /** The last value counts. */
  public static void metric(String name, double value) {
    Engine.tell("metric", name, value);
  }

  /** Milliseconds since the start, on the run's clock. */
  public static double now() {
    return Timers.now();
  }
}
