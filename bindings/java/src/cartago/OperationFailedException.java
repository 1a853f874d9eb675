package cartago;

/** Unwinds an operation that has called {@code failed}. */
public class OperationFailedException extends RuntimeException {
  public OperationFailedException() {
    super("the operation has failed", null, false, false);
  }
}
