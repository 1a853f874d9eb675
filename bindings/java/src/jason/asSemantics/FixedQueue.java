package jason.asSemantics;

import java.util.AbstractQueue;
import java.util.Iterator;
import java.util.List;

/** A copy of one of the interpreter's queues. A change would have no effect, so it throws. */
final class FixedQueue<T> extends AbstractQueue<T> {
  private final List<T> items;

  FixedQueue(List<T> items) {
    this.items = List.copyOf(items);
  }

  @Override
  public Iterator<T> iterator() {
    return items.iterator();
  }

  @Override
  public int size() {
    return items.size();
  }

  @Override
  public T peek() {
    return items.isEmpty() ? null : items.get(0);
  }

  @Override
  public boolean offer(T item) {
    throw new UnsupportedOperationException("this queue is a copy");
  }

  @Override
  public T poll() {
    throw new UnsupportedOperationException("this queue is a copy");
  }
}
