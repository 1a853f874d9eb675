package shop;

import jason.asSemantics.DefaultInternalAction;
import jason.asSemantics.TransitionSystem;
import jason.asSemantics.Unifier;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.NumberTerm;
import jason.asSyntax.Term;

/** shop.tip(Bill, Percent, Tip): Tip is Percent of Bill. */
public class tip extends DefaultInternalAction {
  @Override
  public Object execute(TransitionSystem ts, Unifier un, Term[] args) throws Exception {
    double bill = ((NumberTerm) args[0]).solve();
    double percent = ((NumberTerm) args[1]).solve();
    return un.unifies(args[2], ASSyntax.createNumber(bill * percent / 100));
  }
}
