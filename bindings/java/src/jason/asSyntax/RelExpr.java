package jason.asSyntax;

import jason.asSemantics.Unifier;

/** A comparison or a unification. */
public class RelExpr extends BinaryStructure {
  /** Its {@code toString} is how it is written. */
  public enum RelationalOp {
    none(""), gt(" > "), gte(" >= "), lt(" < "), lte(" <= "), eq(" == "), dif(" \\== "),
    unify(" = "), literalBuilder(" =.. ");

    private final String spelling;

    RelationalOp(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  private final RelationalOp operator;

  public RelExpr(Term left, RelationalOp operator, Term right) {
    super(left, operator.toString(), right);
    this.operator = operator;
  }

  public static LogicalFormula parseExpr(String text) {
    return LogExpr.parseExpr(text);
  }

  public RelationalOp getOp() {
    return operator;
  }

  @Override
  public LogicalFormula clone() {
    return (LogicalFormula) capply(null);
  }

  @Override
  public Term capply(Unifier unifier) {
    return new RelExpr(copyOf(getLHS(), unifier), operator, copyOf(getRHS(), unifier));
  }
}
