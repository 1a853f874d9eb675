package conatus.bridge;

import jason.architecture.AgArch;
import jason.asSemantics.Agent;
import jason.asSyntax.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What the compiler found out about a project. As a term it is manifest(Classes, Warnings, Waiting,
 * Threads, Senses, Listeners). A class is class(Name, Base, Function, Errors), where Base is the
 * class of Jason's that it extends, or "" if it did not compile. A problem is problem(Source, Line,
 * Column, Message, Help), where Source is a place among the sources, or -1.
 *
 * @param classes the names of all of them
 * @param waiting the classes whose code may sleep or block
 * @param hasThreads whether any code may run outside the interpreter's calls
 * @param sensesOutside whether any code may notice something that no agent did, such as the time
 * @param hasListeners whether any code listens to agents' goals, intentions or messages
 * @param customisesAgents whether any class extends Agent or AgArch
 */
record Manifest(List<String> classes, Set<String> waiting, boolean hasThreads,
    boolean sensesOutside, boolean hasListeners, boolean customisesAgents) {
  /** For classes that are used outside conatus, as in a unit test. */
  static final Manifest NONE = new Manifest(List.of(), Set.of(), false, false, false, false);

  static Manifest read(Term term) {
    List<String> classes = new ArrayList<>();
    Set<String> bases = new HashSet<>();
    for (Term each : Records.list(term, 0)) {
      classes.add(Records.text(each, 0));
      bases.add(Records.text(each, 1));
    }
    return new Manifest(classes, new HashSet<>(Records.texts(Records.field(term, 2))),
        Records.truth(term, 3), Records.truth(term, 4), Records.truth(term, 5),
        bases.contains(AgArch.class.getName()) || bases.contains(Agent.class.getName()));
  }

  /** If not, actions run on the system's own thread, which is many times faster. */
  boolean mayWait() {
    return !waiting.isEmpty();
  }
}
