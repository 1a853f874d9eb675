package cartago;

/** What an artifact has asked of another, or of its workspace, has failed. */
public class OperationException extends CartagoException {
  public OperationException(String message) {
    super(message);
  }
}
