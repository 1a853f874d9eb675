package jason.asSemantics;

import jason.JasonException;
import jason.asSyntax.Literal;
import jason.asSyntax.Term;
import java.io.Serializable;

/** An action that takes any arguments, and fails. */
public class DefaultInternalAction implements InternalAction, Serializable {
  @Override
  public boolean suspendIntention() {
    return false;
  }

  @Override
  public boolean canBeUsedInContext() {
    return true;
  }

  public int getMinArgs() {
    return 0;
  }

  public int getMaxArgs() {
    return Integer.MAX_VALUE;
  }

  /** It is for {@link #execute} to call this. */
  protected void checkArguments(Term[] args) throws JasonException {
    if (args.length < getMinArgs() || args.length > getMaxArgs()) {
      throw JasonException.createWrongArgumentNb(this);
    }
  }

  @Override
  public Term[] prepareArguments(Literal call, Unifier unifier) {
    return call.getTermsArray();
  }

  @Override
  public Object execute(TransitionSystem ts, Unifier unifier, Term[] args) throws Exception {
    return false;
  }

  @Override
  public void destroy() throws Exception {}
}
