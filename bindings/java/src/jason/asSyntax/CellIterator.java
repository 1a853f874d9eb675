package jason.asSyntax;

import java.util.ListIterator;
import java.util.NoSuchElementException;

/** Walks a list's cells. A step back starts again from the first. */
final class CellIterator implements ListIterator<Term> {
  private final ListTerm first;
  private ListTerm before; // The cell before the cursor. Null at the start.
  private int index;
  private ListTerm given; // The cell whose item was given last.

  CellIterator(ListTerm first, int index) {
    this.first = first;
    moveTo(index);
  }

  private void moveTo(int wanted) {
    before = null;
    for (index = 0; index != wanted; index++) {
      if (!hasNext()) {
        throw new IndexOutOfBoundsException(wanted);
      }
      before = after();
    }
  }

  private ListTerm after() {
    return before != null ? before.getNext() : first;
  }

  @Override
  public boolean hasNext() {
    return after() != null && !after().isEmpty();
  }

  @Override
  public Term next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    before = after();
    given = before;
    index++;
    return given.getTerm();
  }

  @Override
  public boolean hasPrevious() {
    return index > 0;
  }

  @Override
  public Term previous() {
    if (!hasPrevious()) {
      throw new NoSuchElementException();
    }
    given = before;
    moveTo(index - 1);
    return given.getTerm();
  }

  @Override
  public int nextIndex() {
    return index;
  }

  @Override
  public int previousIndex() {
    return index - 1;
  }

  @Override
  public void set(Term item) {
    requireGiven();
    given.setTerm(item);
  }

  @Override
  public void add(Term item) {
    if (after() != null) {
      after().insert(item);
    } else {
      before.append(item);
    }
    next();
    given = null;
  }

  /** The cell takes over the next one's content, since it may be the list itself. */
  @Override
  public void remove() {
    requireGiven();
    ListTerm rest = given.getNext();
    VarTerm tail = given.getTail();
    if (given == before) {
      moveTo(index - 1);
    }
    if (rest != null) {
      given.setTerm(rest.getTerm());
      given.setNext(rest.isTail() ? tail : rest.getNext());
    } else if (before != null) {
      before.setNext(tail);
    } else {
      given.setTerm(null);
    }
    given = null;
  }

  private void requireGiven() {
    if (given == null) {
      throw new IllegalStateException();
    }
  }
}
