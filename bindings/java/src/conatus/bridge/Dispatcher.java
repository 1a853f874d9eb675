package conatus.bridge;

import conatus.artifacts.Artifacts;
import jason.asSyntax.Literal;
import jason.asSyntax.Structure;
import jason.asSyntax.Term;
import java.util.List;

/** Takes each message from the interpreter, other than an {@link ActionCall}. */
final class Dispatcher {
  private Dispatcher() {}

  static Term dispatch(Literal message) throws Exception {
    switch (message.getFunctor()) {
      case "customise":
        return AgentLink.customise(message.getTerm(0));
      case "policy":
        return AgentLink.named(Records.text(message, 0)).customisation()
            .dispatch((Literal) message.getTerm(1));
      case "artifact":
        return Artifacts.dispatch(message);
      case "rest":
        return Records.termOf(rest());
      default:
        take(message);
        return Literal.LTrue;
    }
  }

  /** Those that have no answer. */
  private static void take(Literal message) throws Exception {
    switch (message.getFunctor()) {
      case "open" -> open(message);
      case "start_environment" -> EnvironmentLink.start(Records.text(message, 0),
          Records.texts(message.getTerm(1)).toArray(new String[0]));
      case "act" -> EnvironmentLink.act(Records.text(message, 0),
          (Structure) Records.literal(message.getTerm(1)), new Ticket(Records.number(message, 2)));
      case "joined" -> Perception.join(Records.text(message, 0));
      case "left" -> {
        Perception.leave(Records.text(message, 0));
        AgentLink.end(Records.text(message, 0));
      }
      case "news" -> takeNews();
      case "timer" -> Timers.fire((long) Records.number(message, 0));
      case "release" -> Handles.release(Records.list(message, 0));
      case "close" -> close();
      default -> throw new IllegalArgumentException("there is no message " + message);
    }
  }

  private static void open(Literal message) {
    Engine.open(Manifest.read(message.getTerm(0)), Records.truth(message, 1),
        Records.truth(message, 3));
    StandIns.seed(Double.doubleToLongBits(Records.number(message, 2)));
    Output.open();
    if (Engine.manifest().hasThreads()) {
      Watcher.begin();
    }
  }

  /** An action's percepts reach its agent no later than its result. */
  static void takeNews() {
    Engine.expectMoreNews();
    List<Runnable> results = Ticket.takeResults();
    Engine.runQueuedWork();
    Perception.publish(true);
    GridTrace.update();
    results.forEach(Runnable::run);
  }

  private static boolean rest() throws InterruptedException {
    if (Engine.manifest().hasThreads() && Engine.hasVirtualClock()) {
      Activity.awaitRest();
      Perception.endIdleRefills();
    }
    // An internal action may have changed what getPercepts computes.
    if (Perception.publish(false)) {
      Engine.announce();
    }
    GridTrace.update();
    return Engine.manifest().hasThreads() && Watcher.expectsNews();
  }

  private static void close() {
    try {
      Engine.runQueuedWork();
      AgentLink.endAll();
      EnvironmentLink.stop();
      Engine.runQueuedWork();
    } finally {
      Output.close();
      Engine.close();
    }
  }
}
