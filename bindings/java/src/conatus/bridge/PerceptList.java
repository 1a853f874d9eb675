package conatus.bridge;

import jason.asSemantics.Unifier;
import jason.asSyntax.Literal;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.RandomAccess;
import java.util.Set;

/** The percepts for everyone, or for one agent. Its store is the lock of all that it has. */
public final class PerceptList extends AbstractList<Literal> implements RandomAccess {
  private final PerceptStore store;
  private final String agent; // Empty for everyone.
  private final List<Literal> live = new ArrayList<>();
  private final Set<Literal> index = new HashSet<>();
  private List<Literal> shown; // What agents see while refills are open. Otherwise null.
  private int openRefills;
  private long lastClear; // The stamp of the latest that is shown.
  private long version; // Of what agents see.

  PerceptList(PerceptStore store, String agent) {
    this.store = store;
    this.agent = agent;
  }

  @Override
  public Literal get(int place) {
    synchronized (store) {
      return live.get(place);
    }
  }

  @Override
  public int size() {
    synchronized (store) {
      return live.size();
    }
  }

  @Override
  public <T> T[] toArray(T[] array) {
    synchronized (store) {
      return live.toArray(array);
    }
  }

  @Override
  public boolean contains(Object percept) {
    synchronized (store) {
      return live.contains(percept);
    }
  }

  /** Skips null, which is what a percept that does not parse has become. */
  @Override
  public boolean add(Literal percept) {
    synchronized (store) {
      if (percept == null || !index.add(percept)) {
        return false;
      }
      store.edit(this, Edit.Kind.ADD, percept);
      return live.add(percept);
    }
  }

  @Override
  public boolean remove(Object percept) {
    synchronized (store) {
      int place = live.indexOf(percept);
      return place >= 0 && remove(place) != null;
    }
  }

  @Override
  public Literal remove(int place) {
    synchronized (store) {
      return remove(place, Edit.Kind.REMOVE);
    }
  }

  private Literal remove(int place, Edit.Kind kind) {
    store.edit(this, kind, live.get(place));
    Literal removed = live.remove(place);
    if (!index.remove(removed)) { // It has been changed since it was added.
      index.clear();
      index.addAll(live);
    }
    return removed;
  }

  public int removeUnifying(Literal pattern) {
    synchronized (store) {
      int size = live.size();
      for (int place = size - 1; pattern != null && place >= 0; place--) {
        if (new Unifier().unifies(live.get(place), pattern)) {
          remove(place, Edit.Kind.SWEEP);
        }
      }
      return size - live.size();
    }
  }

  @Override
  public void clear() {
    synchronized (store) {
      if (!live.isEmpty()) {
        store.edit(this, Edit.Kind.CLEAR, null);
        live.clear();
        index.clear();
      }
    }
  }

  String agent() {
    return agent;
  }

  long version() {
    return version;
  }

  List<Literal> shown() {
    return shown != null ? shown : live;
  }

  /** Before a refill's first edit. */
  void hold() {
    if (openRefills++ == 0) {
      shown = new ArrayList<>(live);
    }
  }

  /** Shows a refill's edits, but for those that a later clearing has overtaken. */
  void release(List<Edit> edits) {
    if (--openRefills == 0) {
      shown = null;
    }
    edits.forEach(this::show);
  }

  void show(Edit edit) {
    version++;
    if (shown == null || edit.stamp() < lastClear) {
      return;
    }
    if (edit.kind() == Edit.Kind.CLEAR) {
      shown.clear();
      lastClear = edit.stamp();
    } else if (edit.kind() == Edit.Kind.ADD) {
      shown.add(edit.percept());
    } else {
      shown.removeIf(edit.percept()::equals);
    }
  }
}
