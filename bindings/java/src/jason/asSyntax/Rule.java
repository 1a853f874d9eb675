package jason.asSyntax;

import conatus.syntax.Printer;
import jason.asSemantics.Unifier;
import java.util.Map;

/** A literal, which is its head, with a formula. */
public class Rule extends LiteralImpl {
  private final LogicalFormula body;
  private boolean isTerm;

  public Rule(Literal head, LogicalFormula body) {
    super(head);
    this.body = body;
  }

  public Literal getHead() {
    return new LiteralImpl(this);
  }

  public Literal headClone() {
    return getHead();
  }

  public LogicalFormula getBody() {
    return body;
  }

  /** A term is written in braces. */
  public boolean isTerm() {
    return isTerm;
  }

  public void setAsTerm(boolean isInBraces) {
    isTerm = isInBraces;
  }

  @Override
  public boolean isGround() {
    return false;
  }

  @Override
  public void countVars(Map<VarTerm, Integer> counts) {
    super.countVars(counts);
    body.countVars(counts);
  }

  @Override
  public Rule clone() {
    return (Rule) capply(null);
  }

  @Override
  public Term capply(Unifier unifier) {
    Rule copy = new Rule((Literal) super.capply(unifier), (LogicalFormula) copyOf(body, unifier));
    copy.isTerm = isTerm;
    return copy;
  }

  @Override
  public boolean equalsAsStructure(Object other) {
    return other instanceof Rule rule && super.equalsAsStructure(rule) && body.equals(rule.body);
  }

  @Override
  public String toString() {
    return Printer.showCode(this, isTerm);
  }
}
