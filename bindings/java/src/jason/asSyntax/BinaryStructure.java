package jason.asSyntax;

/** An operator with two operands, or with one. */
public abstract class BinaryStructure extends Structure {
  @SuppressWarnings("this-escape")
  public BinaryStructure(Term left, String operator, Term right) {
    super(operator);
    addTerms(left, right);
  }

  public BinaryStructure(String operator, Term operand) {
    this(operand, operator, null);
  }

  public Term getLHS() {
    return getTerm(0);
  }

  /** Null if there is one operand. */
  public Term getRHS() {
    return isUnary() ? null : getTerm(1);
  }
}
