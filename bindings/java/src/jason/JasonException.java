package jason;

import jason.asSemantics.DefaultInternalAction;
import jason.asSemantics.InternalAction;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.Atom;
import jason.asSyntax.ListTerm;
import jason.asSyntax.ListTermImpl;
import jason.asSyntax.StringTermImpl;
import jason.asSyntax.Term;

/** Thrown from an internal action, it fails the goal with its error and its message. */
public class JasonException extends Exception {
  public static final Term WRONG_ARGS = new Atom("wrong_arguments");
  public static final Term UNKNOW_ERROR = new Atom("unknown");

  protected Term error = new Atom("internal_action");
  protected ListTerm errorAnnots = new ListTermImpl();

  public JasonException() {}

  public JasonException(String message) {
    super(message);
  }

  public JasonException(String message, Term error) {
    super(message);
    this.error = error;
  }

  public JasonException(String message, Exception cause) {
    super(message, cause);
  }

  public JasonException(String message, Term error, Exception cause) {
    super(message, cause);
    this.error = error;
  }

  public void addErrorAnnot(Term annotation) {
    errorAnnots.append(annotation);
  }

  /** The annotations that a failure plan gets. */
  public ListTerm getErrorTerms() {
    ListTerm terms = createBasicErrorAnnots(error, getMessage());
    terms.addAll(errorAnnots);
    return terms;
  }

  public static JasonException createWrongArgumentNb(DefaultInternalAction action) {
    int fewest = action.getMinArgs();
    int most = action.getMaxArgs();
    String expected = fewest != most ? "From " + fewest + " to " + most + " arguments are"
        : most == 1 ? "One argument is" : most + " arguments are";
    return new JasonException("The internal action '" + action.getClass().getSimpleName()
        + "' has not received the required number of argument(s). " + expected + " expected.",
        WRONG_ARGS);
  }

  public static JasonException createWrongArgument(InternalAction action, String reason) {
    return new JasonException("Wrong argument for internal action '"
        + action.getClass().getSimpleName() + "': " + reason, WRONG_ARGS);
  }

  public static ListTerm createBasicErrorAnnots(String error, String message) {
    return createBasicErrorAnnots(new Atom(error), message);
  }

  public static ListTerm createBasicErrorAnnots(Term error, String message) {
    return ASSyntax.createList(ASSyntax.createStructure("error", error),
        ASSyntax.createStructure("error_msg", new StringTermImpl(String.valueOf(message))));
  }
}
