package conatus.artifacts;

import cartago.ArtifactId;
import conatus.bridge.Engine;
import conatus.bridge.Records;
import jason.asSyntax.Literal;
import jason.asSyntax.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Takes the interpreter's messages about artifacts; artifacts.cpp is the other half. */
public final class Artifacts {
  private static final Map<String, ArtifactLink> LINKS = new HashMap<>(); // By their atoms.
  private static final List<Term> EFFECTS = new ArrayList<>();
  private static final Set<Term> TO_RETEST = new HashSet<>(); // Those that have such an effect.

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
    ArtifactLink link = LINKS.get(atom);
    return switch (kind) {
      case "run" -> link.run(caller, call);
      case "run_apart" -> link.suspensions().begin(() -> link.run(caller, call));
      case "may_run" -> Conversion.termOf(link.mayRun(caller, call));
      case "resume" -> link.suspensions().resume((long) Records.number(call, 0), call);
      case "may_resume" ->
          Conversion.termOf(link.suspensions().mayResume((long) Records.number(call, 0)));
      case "make" -> make((ArtifactId) Conversion.idOf(id), call);
      default -> LINKS.remove(atom).end();
    };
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

  /** From any thread. The interpreter gets effects in the order in which they are added. */
  static void add(Term effect) {
    synchronized (EFFECTS) {
      EFFECTS.add(effect);
    }
    if (!Engine.isCalling() && !Coroutine.takesTurns(Thread.currentThread())) {
      Engine.later(Artifacts::sendEffects);
    }
  }

  /** Once is enough, however often a busy thread asks before the interpreter gets to it. */
  static void retestGuards(Term artifact) {
    boolean isNew;
    synchronized (EFFECTS) {
      isNew = TO_RETEST.add(artifact);
    }
    if (isNew) {
      add(Records.record("commit", artifact, List.of()));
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
      TO_RETEST.clear();
    }
    Engine.tell("artifact_effects", effects);
  }
}
