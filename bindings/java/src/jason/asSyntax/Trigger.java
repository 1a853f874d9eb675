package jason.asSyntax;

import conatus.syntax.Parser;
import conatus.syntax.Printer;
import jason.asSemantics.Unifier;
import jason.asSyntax.parser.ParseException;
import java.util.List;

/** What an event is about, and what a plan is for: {@code +!go(X)}. */
public class Trigger extends Structure {
  /** Its {@code toString} is how it is written. */
  public enum TEOperator {
    add("+"), del("-"), goalState("^");

    private final String spelling;

    TEOperator(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  /** Its {@code toString} is how it is written. */
  public enum TEType {
    belief(""), achieve("!"), test("?"), signal("");

    private final String spelling;

    TEType(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  private TEOperator operator;
  private TEType type;
  private Literal literal;
  private boolean isTerm;

  public Trigger(TEOperator operator, TEType type, Literal literal) {
    super("te");
    this.operator = operator;
    this.type = type;
    this.literal = literal;
  }

  /** Gives null, and a warning, if the text is no trigger. */
  public static Trigger parseTrigger(String text) {
    return Parser.readLeniently(text, "a trigger", Parser::trigger);
  }

  /** From a trigger, a plan that is only one, or a string. */
  public static Trigger tryToGetTrigger(Term term) throws ParseException {
    if (term instanceof Trigger trigger) {
      return trigger;
    }
    return term instanceof Plan plan ? plan.getTrigger() : ASSyntax.parseTrigger(
        term instanceof StringTerm text ? text.getString() : term.toString());
  }

  public TEOperator getOperator() {
    return operator;
  }

  public void setTrigOp(TEOperator wanted) {
    operator = wanted;
  }

  public TEType getType() {
    return type;
  }

  public void setType(TEType wanted) {
    type = wanted;
  }

  public Literal getLiteral() {
    return literal;
  }

  public void setLiteral(Literal wanted) {
    literal = wanted;
  }

  /** A term is written in braces. */
  public void setAsTriggerTerm(boolean isInBraces) {
    isTerm = isInBraces;
  }

  public boolean sameType(Trigger other) {
    return operator == other.operator && type == other.type;
  }

  public boolean isAddition() {
    return operator == TEOperator.add;
  }

  public boolean isGoal() {
    return type == TEType.achieve || type == TEType.test;
  }

  public boolean isAchvGoal() {
    return type == TEType.achieve;
  }

  public boolean isFailureGoal() {
    return operator == TEOperator.del && isGoal();
  }

  public boolean isMetaEvent() {
    return operator == TEOperator.goalState;
  }

  public boolean isUpdate() {
    return !isMetaEvent() && !isGoal();
  }

  @Override
  public List<Term> getTerms() {
    return List.of(new StringTermImpl("" + operator + type), literal);
  }

  @Override
  public PredicateIndicator getPredicateIndicator() {
    PredicateIndicator inner = literal.getPredicateIndicator();
    return new PredicateIndicator(inner.getNS(), "" + operator + type + inner.getFunctor(),
        inner.getArity());
  }

  @Override
  public Trigger clone() {
    return capply(null);
  }

  @Override
  public Trigger capply(Unifier unifier) {
    Trigger copy = new Trigger(operator, type, (Literal) copyOf(literal, unifier));
    copy.isTerm = isTerm;
    return copy;
  }

  @Override
  public String toString() {
    return Printer.showCode(this, isTerm);
  }
}
