package jason.asSemantics;

import jason.asSyntax.Literal;
import jason.asSyntax.Structure;
import java.io.Serializable;

/** An action on its way through an agent's architectures, with its result. */
public class ActionExec implements Serializable {
  private final Literal action;
  private final Intention intention;
  private boolean result;
  private Literal failureReason;
  private String failureMessage;

  public ActionExec(Literal action, Intention intention) {
    this.action = action;
    this.intention = intention;
  }

  public Structure getActionTerm() {
    return action instanceof Structure structure ? structure : new Structure(action);
  }

  public Intention getIntention() {
    return intention;
  }

  public boolean getResult() {
    return result;
  }

  public void setResult(boolean result) {
    this.result = result;
  }

  /** A failure plan gets the reason as an annotation, and the message as its error_msg. */
  public void setFailureReason(Literal reason, String message) {
    failureReason = reason;
    failureMessage = message;
  }

  public Literal getFailureReason() {
    return failureReason;
  }

  public String getFailureMsg() {
    return failureMessage;
  }

  @Override
  public String toString() {
    return "<" + action + "," + intention + "," + result + ">";
  }
}
