package jason.asSyntax.directives;

import jason.asSemantics.Agent;
import jason.asSyntax.Pred;

/** Rewrites a part of a source as it is loaded. It runs in a process of its own. */
public interface Directive {
  /**
   * Gives an agent whose beliefs, goals and plans take the place of the directive, or null. {@code
   * innerContent} has what it encloses. What is added to {@code outerContent} is kept too.
   */
  Agent process(Pred directive, Agent outerContent, Agent innerContent);
}
