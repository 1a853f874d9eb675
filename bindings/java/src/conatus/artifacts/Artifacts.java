package conatus.artifacts;

import cartago.ArtifactId;
import conatus.bridge.Engine;
import conatus.bridge.Records;
import jason.asSyntax.Literal;
import jason.asSyntax.NumberTermImpl;
import jason.asSyntax.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Takes the interpreter's messages about artifacts; artifacts.cpp is the other half. */
public final class Artifacts {
  private static final Map<String, ArtifactLink> LINKS = new HashMap<>(); // By their atoms.
  private static final Map<Long, Suspension> SUSPENDED = new HashMap<>();
  private static final List<Term> EFFECTS = new ArrayList<>();
  private static long lastNumber;

  /** With a condition, it may go on only once that holds. */
  private record Suspension(Coroutine thread, BooleanSupplier condition) {}

  private Artifacts() {}

  /** The message is artifact(Kind, Id, Caller, Call). */
  public static Term dispatch(Literal message) {
    try {
      return answer(Records.text(message, 0), message.getTerm(1), Records.text(message, 2),
          (Literal) message.getTerm(3));
    } finally {
      sendEffects();
    }
  }

  private static Term answer(String kind, Term id, String caller, Literal call) {
    String atom = ((Literal) id).getFunctor();
    switch (kind) {
      case "run":
        return LINKS.get(atom).run(caller, call);
      case "run_apart":
        ArtifactLink link = LINKS.get(atom);
        return Coroutine.begin(() -> link.run(caller, call));
      case "may_run":
        return LINKS.get(atom).mayRun(caller, call) ? Literal.LTrue : Literal.LFalse;
      case "resume":
        return SUSPENDED.remove((long) Records.number(call, 0)).thread().proceed(call);
      case "may_resume":
        return SUSPENDED.get((long) Records.number(call, 0)).condition().getAsBoolean()
            ? Literal.LTrue : Literal.LFalse;
      case "make":
        return make((ArtifactId) Conversion.idOf(id), call);
      default:
        return LINKS.remove(atom).end();
    }
  }

  private static Term make(ArtifactId id, Literal call) {
    ArtifactLink link = new ArtifactLink(id);
    LINKS.put(id.atom(), link);
    Term outcome = link.initialise(call);
    if (((Literal) outcome).getFunctor().equals("failed")) {
      LINKS.remove(id.atom());
      Conversion.forget(id);
    }
    return outcome;
  }

  /** Makes the running operation wait. Gives the step that it goes on with. */
  static Literal suspend(String reason, Term detail, BooleanSupplier condition) {
    if (!(Thread.currentThread() instanceof Coroutine thread)) {
      throw new IllegalStateException(
          "only an operation can wait, and not init, a guard or a thread; use execInternalOp");
    }
    SUSPENDED.put(++lastNumber, new Suspension(thread, condition));
    return (Literal) thread.pause(Records.record(reason, lastNumber, detail));
  }

  /** For Thread.sleep. In an operation it passes the run's time, and gives true. */
  public static boolean sleep(long milliseconds) {
    if (!(Thread.currentThread() instanceof Coroutine) || milliseconds < 0) {
      return false;
    }
    suspend("occupy", new NumberTermImpl(milliseconds), null);
    return true;
  }

  /** From any thread. The interpreter gets effects in the order in which they are added. */
  static void add(Term effect) {
    synchronized (EFFECTS) {
      EFFECTS.add(effect);
    }
    if (!Engine.isCalling() && !(Thread.currentThread() instanceof Coroutine)) {
      Engine.later(Artifacts::sendEffects);
    }
  }

  private static void sendEffects() {
    List<Term> effects;
    synchronized (EFFECTS) {
      if (EFFECTS.isEmpty()) {
        return;
      }
      effects = new ArrayList<>(EFFECTS);
      EFFECTS.clear();
    }
    Engine.tell("artifact_effects", effects);
  }
}
