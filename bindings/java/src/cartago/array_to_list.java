package cartago;

import conatus.artifacts.Conversion;
import jason.asSemantics.DefaultInternalAction;
import jason.asSemantics.TransitionSystem;
import jason.asSemantics.Unifier;
import jason.asSyntax.ObjectTerm;
import jason.asSyntax.Term;
import java.util.Collection;

/** cartago.array_to_list(Object, List) lists the items of an array or a collection. */
public class array_to_list extends DefaultInternalAction {
  @Override
  public Object execute(TransitionSystem system, Unifier unifier, Term[] arguments)
      throws Exception {
    Object items = arguments[0] instanceof ObjectTerm held ? held.getObject() : arguments[0];
    return unifier.unifies(arguments[1],
        Conversion.termOf(items instanceof Collection<?> all && !(items instanceof Term)
            ? all.toArray() : items));
  }
}
