package conatus.bridge;

import jason.asSyntax.Literal;
import jason.asSyntax.LiteralImpl;
import jason.bb.BeliefBase;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the interpreter has been told that an agent perceives, or that everyone does. */
final class PerceptView {
  /** As in Jason, a change of annotations alone is no change. */
  private static final class Entry {
    private final int hash;
    private Literal percept;
    private int lastSeen;

    Entry(Literal percept) {
      this.percept = percept;
      hash = percept.hashCode();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Entry entry && percept.equalsAsStructure(entry.percept);
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  private final String agent;
  private final Map<Entry, Entry> entries = new LinkedHashMap<>();
  private int readings;

  /** An empty name is everyone. */
  PerceptView(String agent) {
    this.agent = agent;
  }

  /** Tells the interpreter what differs, and counts that. Null changes nothing. */
  int show(Collection<Literal> percepts) {
    if (percepts == null) {
      return 0;
    }
    readings++;
    List<Literal> come = new ArrayList<>();
    for (Literal percept : percepts) {
      if (percept != null && !percept.isVar()) {
        see(percept, come);
      }
    }
    List<Literal> gone = new ArrayList<>();
    for (Iterator<Entry> each = entries.keySet().iterator(); each.hasNext();) {
      Entry entry = each.next();
      if (entry.lastSeen != readings) {
        gone.add(entry.percept);
        each.remove();
      }
    }
    int changes = gone.size() + come.size();
    send(gone, come);
    return changes;
  }

  private void see(Literal percept, List<Literal> come) {
    Entry entry = new Entry(percept);
    Entry known = entries.putIfAbsent(entry, entry);
    if (known == null) {
      entry.percept = percept.copy(); // The environment may change its own.
      come.add(entry.percept);
    }
    (known != null ? known : entry).lastSeen = readings;
  }

  /** The interpreter's percepts cannot hold variables, but its beliefs can. */
  private void send(List<Literal> gone, List<Literal> come) {
    List<Literal> openGone = takeOpen(gone);
    List<Literal> openCome = takeOpen(come);
    for (Literal each : openGone) {
      Engine.tell("remove_belief", agent, each);
    }
    Engine.tell("percepts", agent, gone, come);
    for (Literal each : openCome) {
      Engine.tell("add_belief", agent, each, true);
    }
  }

  private static List<Literal> takeOpen(List<Literal> percepts) {
    List<Literal> open = new ArrayList<>();
    for (Iterator<Literal> all = percepts.iterator(); all.hasNext();) {
      Literal percept = all.next();
      if (!percept.isGround()) {
        open.add(new LiteralImpl(percept).addSource(BeliefBase.APercept));
        all.remove();
      }
    }
    return open;
  }
}
