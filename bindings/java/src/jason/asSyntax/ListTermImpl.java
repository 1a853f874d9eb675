package jason.asSyntax;

import conatus.syntax.Parser;
import jason.asSemantics.Unifier;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;

/** One cell of a list, and so the list from there on. */
public class ListTermImpl extends Structure implements CellList {
  public static final String LIST_FUNCTOR = ".";

  // Counts the times that any list was cut, since a cell does not know which lists it is part of.
  private static final AtomicLong CUTS = new AtomicLong();

  private Term item;
  private Term rest; // A cell, a variable, or null.
  private transient ListTermImpl knownCell; // A later one, unless there has been a cut since.
  private transient long knownAtCut;

  public ListTermImpl() {
    super(LIST_FUNCTOR);
  }

  /** Gives null, and a warning, if the text is no list. */
  public static ListTerm parseList(String text) {
    return Parser.readLeniently(text, "a list", Parser::list);
  }

  /** It shares the items. {@code tail} is a variable, a list, or null. */
  public static ListTermImpl of(Iterable<? extends Term> items, Term tail) {
    ListTermImpl list = new ListTermImpl();
    ListTermImpl last = null;
    for (Term each : items) {
      last = last != null ? (ListTermImpl) last.rest : list;
      last.item = each;
      last.rest = new ListTermImpl();
    }
    if (tail != null) {
      (last != null ? last : list).rest = tail;
    }
    return list;
  }

  @Override
  public Term getTerm() {
    return item;
  }

  @Override
  public void setTerm(Term term) {
    item = term;
  }

  @Override
  public ListTerm getNext() {
    return rest instanceof ListTermImpl cell ? cell : null;
  }

  @Override
  public void setNext(Term next) {
    CUTS.incrementAndGet();
    rest = next;
  }

  @Override
  public boolean isTail() {
    return rest instanceof VarTerm;
  }

  @Override
  public VarTerm getTail() {
    return lastCell().rest instanceof VarTerm tail ? tail : null;
  }

  @Override
  public void setTail(VarTerm tail) {
    (isEmpty() ? this : getPenultimate()).setNext(tail);
  }

  @Override
  public ListTerm getLast() {
    return lastCell();
  }

  private ListTermImpl lastCell() {
    long cuts = CUTS.get();
    ListTermImpl last = knownCell != null && knownAtCut == cuts ? knownCell : this;
    while (last.rest instanceof ListTermImpl next) {
      last = next;
    }
    knownCell = last;
    knownAtCut = cuts;
    return last;
  }

  @Override
  public ListTerm append(Term term) {
    ListTermImpl last = lastCell();
    if (!last.isEmpty()) {
      ListTermImpl added = new ListTermImpl();
      added.rest = last.rest;
      last.rest = added;
      last = added;
    }
    last.insert(term);
    return last;
  }

  @Override
  public ListTerm insert(Term term) {
    if (item != null || !isTail()) {
      ListTermImpl second = new ListTermImpl();
      second.item = item;
      second.rest = rest;
      rest = second;
    }
    item = term;
    return getNext();
  }

  @Override
  public void clear() {
    item = null;
    setNext(null);
  }

  /** As a structure, a cell has its item and its rest. */
  @Override
  public List<Term> getTerms() {
    return item == null ? List.of() : List.of(item, rest != null ? rest : EMPTY_LIST);
  }

  @Override
  public void setTerm(int index, Term term) {
    if (index == 0) {
      setTerm(term);
    } else {
      setNext(term);
    }
  }

  @Override
  public void addTerm(Term term) {
    append(term);
  }

  @Override
  public boolean isGround() {
    for (Term each : this) {
      if (!each.isGround()) {
        return false;
      }
    }
    return getTail() == null;
  }

  @Override
  public void countVars(Map<VarTerm, Integer> counts) {
    for (Term each : this) {
      each.countVars(counts);
    }
    if (getTail() != null) {
      getTail().countVars(counts);
    }
  }

  @Override
  public ListTerm clone() {
    return capply(null);
  }

  @Override
  public ListTerm capply(Unifier unifier) {
    List<Term> items = getAsList();
    items.replaceAll(each -> copyOf(each, unifier));
    Term tail = getTail() != null ? copyOf(getTail(), unifier) : null;
    return items.isEmpty() && tail instanceof ListTermImpl whole ? whole : of(items, tail);
  }

  @Override
  public Literal cloneNS(Atom namespace) {
    return copy();
  }

  @Override
  public boolean equalsAsStructure(Object other) {
    return other instanceof ListTermImpl list && getAsList().equals(list.getAsList())
        && Objects.equals(getTail(), list.getTail());
  }

  @Override
  public int calcHashCode() {
    return getAsList().hashCode();
  }
}
