package jason.util;

import java.util.Objects;

/** Two values. Pairs are ordered by their parts, which must then be comparable. */
public class Pair<T1, T2> implements Comparable<Pair<T1, T2>> {
  private final T1 first;
  private final T2 second;

  public Pair(T1 first, T2 second) {
    this.first = first;
    this.second = second;
  }

  public T1 getFirst() {
    return first;
  }

  public T2 getSecond() {
    return second;
  }

  @Override
  public int hashCode() {
    return Objects.hash(first, second);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Pair<?, ?> pair && Objects.equals(first, pair.first)
        && Objects.equals(second, pair.second);
  }

  @Override
  @SuppressWarnings("unchecked")
  public int compareTo(Pair<T1, T2> other) {
    int order = ((Comparable<T1>) first).compareTo(other.first);
    return order != 0 ? order : ((Comparable<T2>) second).compareTo(other.second);
  }

  @Override
  public String toString() {
    return "<" + first + "," + second + ">";
  }
}
