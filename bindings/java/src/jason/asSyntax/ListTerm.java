package jason.asSyntax;

import java.util.Iterator;
import java.util.List;

/**
 * A chain of cells, each with an item and the rest. The last cell is empty, unless the list ends in
 * a variable. Adding at the end takes constant time; counting and indexing walk the chain.
 */
public interface ListTerm extends List<Term>, Term {
  ListTerm EMPTY_LIST = new ListTermImpl();

  /** The first item. Null if there is none. */
  Term getTerm();

  void setTerm(Term item);

  /** The rest. Null if the list is empty, or if only its tail is left. */
  ListTerm getNext();

  void setNext(Term rest);

  /** Whether no cell follows this one. */
  boolean isEnd();

  /** Whether the rest is a variable. */
  boolean isTail();

  /** The variable that the list ends in, or null. */
  VarTerm getTail();

  void setTail(VarTerm tail);

  /** The last cell, which is usually the empty one. */
  ListTerm getLast();

  /** The last cell with an item, or null. */
  ListTerm getPenultimate();

  Term removeLast();

  /** Adds at the end, and gives the item's cell. */
  ListTerm append(Term item);

  /** Adds at the front, and gives the rest. */
  ListTerm insert(Term item);

  /** Adds the other's items at the end, and gives the last cell. */
  ListTerm concat(ListTerm other);

  ListTerm reverse();

  /** This and the next two give a new list, in order and without repeats. */
  ListTerm union(ListTerm other);

  ListTerm intersection(ListTerm other);

  ListTerm difference(ListTerm other);

  Iterator<List<Term>> subSets(int size);

  /** Over the cells. */
  Iterator<ListTerm> listTermIterator();

  /** A copy that can be indexed quickly. */
  List<Term> getAsList();

  ListTerm cloneLT();

  ListTerm cloneLTShallow();
}
