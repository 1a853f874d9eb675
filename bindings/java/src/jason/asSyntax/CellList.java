package jason.asSyntax;

import java.util.AbstractSequentialList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** All that a list can do, in terms of the few things that a cell can. */
interface CellList extends ListTerm {
  @Override
  default ListIterator<Term> listIterator(int index) {
    return new CellIterator(this, index);
  }

  @Override
  default ListIterator<Term> listIterator() {
    return listIterator(0);
  }

  @Override
  default Iterator<Term> iterator() {
    return listIterator(0);
  }

  @Override
  default int size() {
    int size = 0;
    for (ListTerm cell = this; cell != null && !cell.isEmpty(); cell = cell.getNext()) {
      size++;
    }
    return size;
  }

  @Override
  default boolean isEmpty() {
    return getTerm() == null;
  }

  @Override
  default boolean isEnd() {
    return getNext() == null;
  }

  /** Null beyond the end. */
  @Override
  default Term get(int index) {
    ListTerm cell = this;
    for (int left = index; cell != null && left != 0; left--) {
      cell = cell.getNext();
    }
    return cell != null ? cell.getTerm() : null;
  }

  @Override
  default boolean add(Term item) {
    return item != null && append(item) != null;
  }

  @Override
  default boolean addAll(Collection<? extends Term> items) {
    List<Term> copy = new ArrayList<>(items); // They may be this list's own.
    copy.forEach(this::append);
    return !copy.isEmpty();
  }

  @Override
  default boolean contains(Object item) {
    return view().contains(item);
  }

  @Override
  default boolean containsAll(Collection<?> items) {
    return view().containsAll(items);
  }

  @Override
  default int indexOf(Object item) {
    return view().indexOf(item);
  }

  @Override
  default int lastIndexOf(Object item) {
    return view().lastIndexOf(item);
  }

  @Override
  default Term set(int index, Term item) {
    return view().set(index, item);
  }

  @Override
  default void add(int index, Term item) {
    view().add(index, item);
  }

  @Override
  default boolean addAll(int index, Collection<? extends Term> items) {
    return view().addAll(index, items);
  }

  @Override
  default Term remove(int index) {
    return view().remove(index);
  }

  @Override
  default boolean remove(Object item) {
    return view().remove(item);
  }

  @Override
  default boolean removeAll(Collection<?> items) {
    return view().removeAll(items);
  }

  @Override
  default boolean retainAll(Collection<?> items) {
    return view().retainAll(items);
  }

  @Override
  default List<Term> subList(int from, int to) {
    return view().subList(from, to);
  }

  @Override
  default Object[] toArray() {
    return view().toArray();
  }

  @Override
  default <T> T[] toArray(T[] array) {
    return view().toArray(array);
  }

  @Override
  default ListTerm getPenultimate() {
    ListTerm last = null;
    for (ListTerm cell = this; cell != null && !cell.isEmpty(); cell = cell.getNext()) {
      last = cell;
    }
    return last;
  }

  @Override
  default Term removeLast() {
    return isEmpty() ? null : remove(size() - 1);
  }

  @Override
  default ListTerm concat(ListTerm other) {
    addAll(other);
    if (other.getTail() != null) {
      setTail(other.getTail());
    }
    return getLast();
  }

  @Override
  default ListTerm reverse() {
    List<Term> items = cloneLT().getAsList();
    Collections.reverse(items);
    return ListTermImpl.of(items, getTail());
  }

  @Override
  default ListTerm union(ListTerm other) {
    Set<Term> items = new TreeSet<>(getAsList());
    items.addAll(other);
    return ASSyntax.createList(items);
  }

  @Override
  default ListTerm intersection(ListTerm other) {
    Set<Term> items = new TreeSet<>(getAsList());
    items.retainAll(new HashSet<>(other));
    return ASSyntax.createList(items);
  }

  @Override
  default ListTerm difference(ListTerm other) {
    Set<Term> items = new TreeSet<>(getAsList());
    other.forEach(items::remove);
    return ASSyntax.createList(items);
  }

  @Override
  default Iterator<List<Term>> subSets(int size) {
    List<List<Term>> subsets = new ArrayList<>();
    if (size == 0) {
      subsets.add(new ArrayList<>());
    }
    for (ListTerm cell = this; size > 0 && cell != null && !cell.isEmpty(); cell = cell.getNext()) {
      Iterator<List<Term>> rests = (cell.isEnd() ? EMPTY_LIST : cell.getNext()).subSets(size - 1);
      while (rests.hasNext()) {
        List<Term> subset = rests.next();
        subset.add(0, cell.getTerm());
        subsets.add(subset);
      }
    }
    return subsets.iterator();
  }

  @Override
  default Iterator<ListTerm> listTermIterator() {
    return Stream.<ListTerm>iterate(this, Objects::nonNull, ListTerm::getNext).iterator();
  }

  @Override
  default List<Term> getAsList() {
    List<Term> items = new ArrayList<>();
    for (ListTerm cell = this; cell != null && !cell.isEmpty(); cell = cell.getNext()) {
      items.add(cell.getTerm());
    }
    return items;
  }

  @Override
  default ListTerm cloneLT() {
    return (ListTerm) clone();
  }

  @Override
  default ListTerm cloneLTShallow() {
    return ListTermImpl.of(this, getTail());
  }

  /** Java's own list algorithms, over these cells. */
  private List<Term> view() {
    return new AbstractSequentialList<>() {
      @Override
      public ListIterator<Term> listIterator(int index) {
        return CellList.this.listIterator(index);
      }

      @Override
      public int size() {
        return CellList.this.size();
      }
    };
  }
}
