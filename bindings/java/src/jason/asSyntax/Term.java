package jason.asSyntax;

import jason.asSemantics.Unifier;
import java.io.Serializable;
import java.util.Map;

/** Any value of AgentSpeak. Structures and lists can be changed; the others cannot. */
public interface Term extends Cloneable, Comparable<Term>, Serializable {
  boolean isVar();

  boolean isUnnamedVar();

  boolean isLiteral();

  boolean isRule();

  boolean isList();

  boolean isSet();

  boolean isMap();

  boolean isString();

  boolean isInternalAction();

  boolean isArithExpr();

  boolean isNumeric();

  boolean isPred();

  boolean isGround();

  boolean isStructure();

  boolean isAtom();

  boolean isPlanBody();

  boolean isCyclicTerm();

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
