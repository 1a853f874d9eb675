package jason.asSyntax;

import conatus.syntax.Parser;
import jason.asSemantics.Unifier;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** Formulas joined by &amp; or |, or one under {@code not}. */
public class LogExpr extends BinaryStructure {
  public static final List<Unifier> EMPTY_UNIF_LIST = List.of();

  /** Its {@code toString} is how it is written. */
  public enum LogicalOp {
    none(""), not("not "), and(" & "), or(" | ");

    private final String spelling;

    LogicalOp(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  private final LogicalOp operator;

  public LogExpr(LogicalFormula left, LogicalOp operator, LogicalFormula right) {
    super(left, operator.toString(), right);
    this.operator = operator;
  }

  public LogExpr(LogicalOp operator, LogicalFormula operand) {
    this(operand, operator, null);
  }

  /** Gives null, and a warning, if the text is no formula. */
  public static LogicalFormula parseExpr(String text) {
    return Parser.readLeniently(text, "a formula", parser -> parser.formula(LogicalFormula.class));
  }

  public static Iterator<Unifier> createUnifIterator(Unifier... answers) {
    return Arrays.asList(answers).iterator();
  }

  public LogicalOp getOp() {
    return operator;
  }

  @Override
  public LogicalFormula getLHS() {
    return (LogicalFormula) super.getLHS();
  }

  @Override
  public LogicalFormula getRHS() {
    return (LogicalFormula) super.getRHS();
  }

  @Override
  public LogicalFormula clone() {
    return (LogicalFormula) capply(null);
  }

  @Override
  public Term capply(Unifier unifier) {
    return new LogExpr((LogicalFormula) copyOf(getLHS(), unifier), operator,
        isUnary() ? null : (LogicalFormula) copyOf(getRHS(), unifier));
  }
}
