package conatus.bridge;

import jason.asSemantics.Agent;
import jason.asSyntax.Atom;
import jason.asSyntax.Literal;
import jason.asSyntax.StringTerm;
import jason.asSyntax.Term;
import jason.mas2j.ClassParameters;
import jason.runtime.RuntimeServices;
import jason.runtime.Settings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** What Java may ask of the system as a whole. */
public final class Services implements RuntimeServices {
  /** Oldest first. */
  public static List<String> agentNames() {
    // An action's thread may hold a lock that the system is waiting for, so it does not ask.
    return Engine.isCalling() || EnvironmentLink.infrastructure() == null
        ? Records.texts(Engine.ask("agents")) : Perception.agents();
  }

  public static void stop(int delay, int status) {
    Engine.tell("stop", delay, status >= 0 && status < 255 ? status : 255);
  }

  /** Reports an error, and ends the run with status 1. */
  public static void abort(String message) {
    Engine.tell("abort", message);
  }

  @Override
  public String createAgent(String name, String source, String agentClass,
      List<String> architectures, ClassParameters beliefBase, Settings settings, Agent creator) {
    List<Term> options = new ArrayList<>();
    if (settings != null) {
      for (String key : settings.getUserParameters().keySet()) {
        options.add(Records.record("option", key, settings.getUserParameter(key)));
      }
    }
    Term made = Engine.ask("create_agent", Records.record("agent", name, source,
        Stream.ofNullable(agentClass).map(Atom::new).toList(),
        Stream.ofNullable(beliefBase).map(Records::of).toList(),
        Stream.ofNullable(architectures).flatMap(List::stream).map(Atom::new).toList(), options));
    return ((StringTerm) made).getString();
  }

  @Override
  public boolean killAgent(String name, String killer, int delay) {
    return Literal.LTrue.equals(Engine.ask("kill_agent", name, delay));
  }

  @Override
  public Collection<String> getAgentsName() {
    return agentNames();
  }

  @Override
  public boolean isRunning() {
    return Engine.isOpen();
  }

  @Override
  public void stopMAS(int delay, boolean endsProcess, int status) {
    stop(delay, status);
  }
}
