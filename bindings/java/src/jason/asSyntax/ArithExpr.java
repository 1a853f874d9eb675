package jason.asSyntax;

import conatus.syntax.Parser;
import jason.NoValueException;
import jason.asSemantics.Unifier;

/** Arithmetic that is still to be done. */
public class ArithExpr extends BinaryStructure implements NumberTerm {
  /** Its {@code toString} is how it is written. */
  public enum ArithmeticOp {
    none(""), plus("+"), minus("-"), times("*"), div("/"), mod(" mod "), pow("**"), intdiv(" div ");

    private final String spelling;

    ArithmeticOp(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  private final ArithmeticOp operator;

  public ArithExpr(NumberTerm left, ArithmeticOp operator, NumberTerm right) {
    this(operator, left, right);
  }

  public ArithExpr(ArithmeticOp operator, NumberTerm operand) {
    this(operator, operand, null);
  }

  /** An operand may be the call of a function, which only an agent can evaluate. */
  public ArithExpr(ArithmeticOp operator, Term left, Term right) {
    super(left, operator.toString(), right);
    this.operator = operator;
  }

  /** Gives null, and a warning, if the text is no expression. */
  public static NumberTerm parseExpr(String text) {
    return Parser.readLeniently(text, "arithmetic", parser -> parser.formula(NumberTerm.class));
  }

  public ArithmeticOp getOp() {
    return operator;
  }

  @Override
  public double solve() throws NoValueException {
    if (capply(new Unifier()) instanceof NumberTermImpl number) {
      return number.solve();
    }
    throw new NoValueException(this + " has no value");
  }

  @Override
  public NumberTerm clone() {
    return new ArithExpr(operator, getLHS().clone(), isUnary() ? null : getRHS().clone());
  }

  @Override
  public Term capply(Unifier unifier) {
    Term left = getLHS().capply(unifier);
    Term right = isUnary() ? null : getRHS().capply(unifier);
    if (left instanceof NumberTermImpl only && right == null) {
      return operator == ArithmeticOp.minus ? new NumberTermImpl(-only.solve()) : only;
    }
    if (left instanceof NumberTermImpl a && right instanceof NumberTermImpl b) {
      return new NumberTermImpl(apply(a.solve(), b.solve()));
    }
    return new ArithExpr(operator, left, right);
  }

  private double apply(double left, double right) {
    return switch (operator) {
      case plus -> left + right;
      case minus -> left - right;
      case times -> left * right;
      case div -> left / right;
      case mod -> left % right;
      case pow -> Math.pow(left, right);
      case intdiv -> (long) left / (long) right;
      case none -> left;
    };
  }
}
