package jason;

import jason.asSyntax.Atom;
import jason.asSyntax.Term;

/** A message names an agent that does not exist. */
public class ReceiverNotFoundException extends JasonException {
  public static final Term RNF = new Atom("receiver_not_found");

  public ReceiverNotFoundException() {
    this(null);
  }

  public ReceiverNotFoundException(String message) {
    super(message, RNF);
  }

  public ReceiverNotFoundException(String message, Exception cause) {
    super(message, RNF, cause);
  }
}
