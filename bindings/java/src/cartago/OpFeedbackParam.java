package cartago;

import java.io.Serializable;

/** A result of an operation. It stands for an argument that is unbound. */
public class OpFeedbackParam<T> implements Serializable {
  private T value;

  public void set(T result) {
    value = result;
  }

  public T get() {
    return value;
  }
}
