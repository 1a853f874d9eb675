package calc;

import jason.asSemantics.DefaultInternalAction;
import jason.asSemantics.TransitionSystem;
import jason.asSemantics.Unifier;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.NumberTerm;
import jason.asSyntax.Term;
import java.util.ArrayList;
import java.util.List;

/** calc.digit(Number, Digit): each of them, from the last. */
public class digit extends DefaultInternalAction {
  @Override
  public Object execute(TransitionSystem ts, Unifier un, Term[] args) throws Exception {
    List<Unifier> answers = new ArrayList<>();
    for (long rest = (long) ((NumberTerm) args[0]).solve(); rest > 0; rest /= 10) {
      Unifier answer = un.clone();
      if (answer.unifies(args[1], ASSyntax.createNumber(rest % 10))) {
        answers.add(answer);
      }
    }
    return answers.iterator();
  }
}
