package jason.asSyntax;

import jason.asSemantics.Unifier;
import java.io.Serializable;
import java.util.Map;

/** Any value of AgentSpeak. Structures and lists can be changed; the others cannot. */
public interface Term extends Cloneable, Comparable<Term>, Serializable {
  default boolean isVar() {
    return this instanceof VarTerm;
  }

  default boolean isUnnamedVar() {
    return this instanceof UnnamedVar;
  }

  default boolean isLiteral() {
    return this instanceof Literal && !isVar() && !isList() && !isArithExpr();
  }

  default boolean isRule() {
    return this instanceof Rule;
  }

  default boolean isList() {
    return this instanceof ListTermImpl;
  }

  default boolean isSet() {
    return false;
  }

  default boolean isMap() {
    return false;
  }

  default boolean isString() {
    return this instanceof StringTermImpl;
  }

  default boolean isInternalAction() {
    return this instanceof InternalActionLiteral;
  }

  default boolean isArithExpr() {
    return this instanceof ArithExpr;
  }

  default boolean isNumeric() {
    return this instanceof NumberTermImpl || isArithExpr();
  }

  default boolean isPred() {
    return this instanceof Pred && !isVar();
  }

  boolean isGround();

  default boolean isStructure() {
    return this instanceof Structure && !isVar() && !isArithExpr();
  }

  default boolean isAtom() {
    return isLiteral() && !isRule() && !isPlanBody() && !isInternalAction()
        && this instanceof Literal name && !name.hasTerm() && !name.hasAnnot() && !name.negated();
  }

  default boolean isPlanBody() {
    return this instanceof PlanBodyImpl;
  }

  default boolean isCyclicTerm() {
    return false;
  }

  /** Whether the variable occurs here, or in what {@code unifier} binds. That may be null. */
  boolean hasVar(VarTerm variable, Unifier unifier);

  /** Adds one to a variable's count for each time that it occurs. */
  void countVars(Map<VarTerm, Integer> counts);

  Term clone();

  /** Whether {@code other} is this term with some of its variables bound. */
  boolean subsumes(Term other);

  /** A copy with the bindings applied and the arithmetic done. {@code unifier} may be null. */
  Term capply(Unifier unifier);

  Term cloneNS(Atom namespace);

  void setSrcInfo(SourceInfo place);

  SourceInfo getSrcInfo();
}
