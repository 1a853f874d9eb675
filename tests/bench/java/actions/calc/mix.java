package calc;

import jason.asSemantics.DefaultInternalAction;
import jason.asSemantics.TransitionSystem;
import jason.asSemantics.Unifier;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.ListTerm;
import jason.asSyntax.NumberTerm;
import jason.asSyntax.Term;

/** calc.mix(Hash, Numbers, Next) */
public class mix extends DefaultInternalAction {
  @Override
  public Object execute(TransitionSystem ts, Unifier un, Term[] args) throws Exception {
    long hash = (long) ((NumberTerm) args[0]).solve();
    for (Term each : (ListTerm) args[1]) {
      hash = (hash * 31 + (long) ((NumberTerm) each).solve()) % 1000003;
    }
    return un.unifies(args[2], ASSyntax.createNumber(hash));
  }
}
