import jason.asSyntax.Literal;
import jason.asSyntax.Structure;
import jason.environment.Environment;

/** It clears its percepts and parses them all again, as most environments do. */
public class Sensors extends Environment {
  private final int[] values = new int[200];
  private int samples;

  @Override
  public boolean executeAction(String agent, Structure action) {
    samples++;
    for (int change = 0; change < 10; change++) {
      values[(samples * 7 + change * 13) % values.length] = samples;
    }
    clearPercepts();
    for (int sensor = 0; sensor < values.length; sensor++) {
      addPercept(Literal.parseLiteral("reading(" + sensor + ", " + values[sensor] + ")"));
    }
    return true;
  }
}
