package conatus.bridge;

import jason.JasonException;
import jason.asSemantics.Agent;
import java.nio.file.Path;

/**
 * Runs an override of {@link Agent#loadAS}. The interpreter has loaded the agent's own source by
 * then, so the override may add to that, but not replace it.
 */
public final class Loading {
  private static Agent loader; // The one whose override is running.
  private static boolean hasAskedForOwn;

  private Loading() {}

  static void run(Agent agent) throws Exception {
    String own = agent.getASLSrc();
    loader = agent;
    hasAskedForOwn = own.isEmpty();
    try {
      agent.loadAS(own);
    } finally {
      loader = null;
    }
    if (!hasAskedForOwn) {
      throw new JasonException(agent.getClass().getName() + ".loadAS does not load " + own
          + ", and conatus cannot leave it out; name the right source in the project file");
    }
  }

  /** Gives whether that is the source that the agent has already. */
  public static boolean claimsOwn(Agent agent, String source) {
    if (agent != loader) {
      return false;
    }
    Path own = Path.of(agent.getASLSrc()).toAbsolutePath().normalize();
    Path asked = Path.of(source);
    boolean isOwn = own.equals(asked.toAbsolutePath().normalize()) || own.endsWith(asked);
    hasAskedForOwn |= isOwn;
    return isOwn;
  }

  /** For what Jason would still be holding back, but the interpreter has taken. */
  public static void refuseDuringLoad(Agent agent, String method) {
    if (agent == loader) {
      throw new UnsupportedOperationException("Agent." + method + " cannot be used in loadAS");
    }
  }
}
