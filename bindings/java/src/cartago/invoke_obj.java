package cartago;

import conatus.artifacts.Conversion;
import conatus.artifacts.Reflection;
import jason.asSemantics.DefaultInternalAction;
import jason.asSemantics.TransitionSystem;
import jason.asSemantics.Unifier;
import jason.asSyntax.Literal;
import jason.asSyntax.ObjectTerm;
import jason.asSyntax.Term;

/** cartago.invoke_obj(Object or Class, Call[, Result]) calls a method. */
public class invoke_obj extends DefaultInternalAction {
  @Override
  public Object execute(TransitionSystem system, Unifier unifier, Term[] arguments)
      throws Exception {
    Object target = arguments[0] instanceof ObjectTerm held ? held.getObject() : null;
    Class<?> type = target != null ? target.getClass() : Reflection.classNamed(arguments[0]);
    Object result = Reflection.invoke(type, target, (Literal) arguments[1]);
    return arguments.length < 3 || unifier.unifies(arguments[2], Conversion.termOf(result));
  }
}
