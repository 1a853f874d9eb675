package cartago;

/** Something that was asked of a workspace could not be done. */
public class CartagoException extends Exception {
  public CartagoException() {}

  public CartagoException(String message) {
    super(message);
  }
}
