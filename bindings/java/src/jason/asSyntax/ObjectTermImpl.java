package jason.asSyntax;

import java.util.Objects;

/** Holds a Java object. A copy holds the same one. */
public class ObjectTermImpl extends DefaultTerm implements ObjectTerm {
  private final Object object;

  public ObjectTermImpl(Object object) {
    this.object = object;
  }

  @Override
  public Object getObject() {
    return object;
  }

  @Override
  public ObjectTerm clone() {
    return this;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ObjectTerm term && Objects.equals(object, term.getObject());
  }

  @Override
  public int hashCode() {
    return calcHashCode();
  }

  @Override
  protected int calcHashCode() {
    return Objects.hashCode(object);
  }

  @Override
  public String toString() {
    return String.valueOf(object);
  }
}
