package jason.asSyntax.directives;

import jason.asSemantics.Agent;
import jason.asSyntax.Pred;

/** A directive that drops what it encloses. */
public abstract class DefaultDirective implements Directive {
  public boolean isSingleton() {
    return true;
  }

  @Override
  public Agent process(Pred directive, Agent outerContent, Agent innerContent) {
    return null;
  }
}
