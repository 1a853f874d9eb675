package cartago;

import conatus.artifacts.Reflection;
import jason.asSemantics.DefaultInternalAction;
import jason.asSemantics.TransitionSystem;
import jason.asSemantics.Unifier;
import jason.asSyntax.ListTerm;
import jason.asSyntax.ObjectTermImpl;
import jason.asSyntax.Term;

/** cartago.new_obj(Class, Arguments, Object) makes a Java object. */
public class new_obj extends DefaultInternalAction {
  @Override
  public Object execute(TransitionSystem system, Unifier unifier, Term[] arguments)
      throws Exception {
    Class<?> type = Reflection.classNamed(arguments[0]);
    Object made = Reflection.construct(type, ((ListTerm) arguments[1]).getAsList());
    return unifier.unifies(arguments[2], new ObjectTermImpl(made));
  }
}
