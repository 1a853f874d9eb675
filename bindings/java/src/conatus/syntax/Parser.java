package conatus.syntax;

import conatus.bridge.Output;
import jason.JasonException;
import jason.asSemantics.Agent;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.ArithExpr;
import jason.asSyntax.Atom;
import jason.asSyntax.BinaryStructure;
import jason.asSyntax.InternalActionLiteral;
import jason.asSyntax.ListTerm;
import jason.asSyntax.ListTermImpl;
import jason.asSyntax.Literal;
import jason.asSyntax.LiteralImpl;
import jason.asSyntax.LogExpr;
import jason.asSyntax.LogicalFormula;
import jason.asSyntax.NumberTerm;
import jason.asSyntax.NumberTermImpl;
import jason.asSyntax.Plan;
import jason.asSyntax.PlanBody;
import jason.asSyntax.PlanBodyImpl;
import jason.asSyntax.Pred;
import jason.asSyntax.RelExpr;
import jason.asSyntax.Rule;
import jason.asSyntax.StringTermImpl;
import jason.asSyntax.Structure;
import jason.asSyntax.Term;
import jason.asSyntax.Trigger;
import jason.asSyntax.VarTerm;
import jason.asSyntax.parser.ParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads AgentSpeak by recursive descent, as grammar/AgentSpeak.g4 has it. Environments parse most
 * of their percepts, on any thread, so this cannot be left to the interpreter's parser.
 */
public final class Parser {
  /** One of the rules below. */
  public interface Production<T> {
    T read(Parser parser) throws ParseException;
  }

  private static final Map<String, RelExpr.RelationalOp> RELATIONS =
      bySpelling(RelExpr.RelationalOp.values());
  private static final Map<String, ArithExpr.ArithmeticOp> ARITHMETIC =
      bySpelling(ArithExpr.ArithmeticOp.values());
  private static final Map<String, PlanBody.BodyType> PREFIXES =
      bySpelling(PlanBody.BodyType.values());

  private final Lexer in;

  public Parser(String text) {
    in = new Lexer(text);
  }

  /** The rule must take the whole text. */
  public static <T> T read(String text, Production<T> rule) throws ParseException {
    Parser parser = new Parser(text);
    T result = rule.read(parser);
    if (parser.in.kind() != Lexer.Kind.END) {
      throw parser.in.refusal("the end");
    }
    return result;
  }

  /** The rule need take only the start of the text. If it cannot, this warns and gives null. */
  public static <T> T readLeniently(String text, String wanted, Production<T> rule) {
    try {
      return rule.read(new Parser(text));
    } catch (ParseException e) {
      Output.warnAtCaller("cannot read " + text + " as " + wanted + ": " + e.getMessage());
      return null;
    }
  }

  private static <T> Map<String, T> bySpelling(T[] operators) {
    Map<String, T> map = new HashMap<>();
    for (T each : operators) {
      map.put(each.toString().strip(), each);
    }
    return map;
  }

  private void expect(String symbol) throws ParseException {
    if (!in.skip(symbol)) {
      throw in.refusal("'" + symbol + "'");
    }
  }

  /** Adds each clause to the agent. */
  public void program(Agent agent) throws ParseException, JasonException {
    while (in.kind() != Lexer.Kind.END) {
      if (in.skip("!")) {
        agent.addInitialGoal(wholeLiteral());
        expect(".");
      } else if (in.isAt("@") || isAtTrigger()) {
        agent.getPL().add(plan());
      } else {
        agent.addInitialBel(belief());
      }
    }
  }

  /** A literal or a rule. Its dot may be left out. */
  public Literal belief() throws ParseException {
    Literal head = wholeLiteral();
    Literal belief = in.skip(":-") ? new Rule(head, formula(LogicalFormula.class)) : head;
    in.skip(".");
    return belief;
  }

  /** Its dot may be left out. */
  public Plan plan() throws ParseException {
    Pred label = null;
    if (in.skip("@")) {
      label = new Pred(in.isAt("[") ? new Pred("nolabel").setAnnots(list()) : literal());
    }
    Trigger trigger = trigger();
    LogicalFormula context = in.skip(":") ? formula(LogicalFormula.class) : null;
    LogicalFormula goalCondition = in.skip("<:") ? formula(LogicalFormula.class) : null;
    Plan plan = new Plan(label, trigger, context, in.skip("<-") ? body() : null);
    plan.setGoalCondition(goalCondition);
    if (in.skip(".") && in.skip("{")) {
      while (!in.skip("}")) {
        plan.getSubPlans().getPlans().add(plan());
      }
    }
    return plan;
  }

  private boolean isAtTrigger() {
    return in.isAt("+") || in.isAt("-") || in.isAt("^");
  }

  public Trigger trigger() throws ParseException {
    if (!isAtTrigger()) {
      throw in.refusal("a trigger");
    }
    Trigger.TEOperator operator = bySpelling(Trigger.TEOperator.values()).get(in.take());
    Trigger.TEType type = in.skip("!") ? Trigger.TEType.achieve
        : in.skip("?") ? Trigger.TEType.test : Trigger.TEType.belief;
    return new Trigger(operator, type, wholeLiteral());
  }

  public PlanBody body() throws ParseException {
    PlanBody body = new PlanBodyImpl();
    do {
      while (in.isAt("if") || in.isAt("for") || in.isAt("while")) {
        body.add(statement(in.take()));
      }
      if (!in.isAt(";") && !in.isAt("}") && !in.isAt(".") && in.kind() != Lexer.Kind.END) {
        body.add(fork("|||"));
      }
    } while (in.skip(";"));
    if (Literal.LTrue.equals(body.getBodyTerm())) {
      body.removeBody(0);
    }
    return body;
  }

  private PlanBody statement(String keyword) throws ParseException {
    boolean isLoop = keyword.equals("for") || keyword.equals("while");
    Literal call = new InternalActionLiteral(
        !isLoop ? ".if_then_else" : keyword.equals("for") ? ".foreach" : ".loop");
    expect("(");
    call.addTerm(formula());
    expect(")");
    call.addTerm(block());
    if (!isLoop && in.isAt("elif")) {
      call.addTerm(statement(in.take()));
    } else if (!isLoop && in.skip("else")) {
      call.addTerm(block());
    }
    return new PlanBodyImpl(PlanBody.BodyType.internalAction, call);
  }

  private PlanBody block() throws ParseException {
    expect("{");
    PlanBody body = body();
    expect("}");
    return body;
  }

  private PlanBody fork(String symbol) throws ParseException {
    boolean isRace = symbol.equals("|||");
    Literal call = new InternalActionLiteral(".fork").addTerms(new Atom(isRace ? "or" : "and"));
    do {
      call.addTerm(isRace ? fork("|&|") : step());
    } while (in.skip(symbol));
    return call.getArity() == 2 ? (PlanBody) call.getTerm(1)
        : new PlanBodyImpl(PlanBody.BodyType.internalAction, call);
  }

  private PlanBody step() throws ParseException {
    int start = in.mark();
    String prefix = "";
    while (in.kind() == Lexer.Kind.SYMBOL && prefix.length() < 2) {
      int before = in.mark();
      String longer = prefix + in.take();
      if (!PREFIXES.containsKey(longer)) {
        in.goBackTo(before);
        break;
      }
      prefix = longer;
    }
    try {
      Term formula = formula();
      PlanBody.BodyType plain = formula.isInternalAction() ? PlanBody.BodyType.internalAction
          : formula instanceof BinaryStructure ? PlanBody.BodyType.constraint
          : PlanBody.BodyType.action;
      return new PlanBodyImpl(prefix.isEmpty() ? plain : PREFIXES.get(prefix), formula);
    } catch (ParseException e) {
      // The brackets may hold steps, rather than a formula.
      in.goBackTo(start);
      if (!in.skip("(")) {
        throw e;
      }
      PlanBody inner = body();
      expect(")");
      return inner;
    }
  }

  /** Any term, which must turn out to be of that class. */
  public <T> T formula(Class<T> wanted) throws ParseException {
    int start = in.mark();
    return as(wanted, formula(), start);
  }

  /** Any term. */
  public Term formula() throws ParseException {
    return junction(LogExpr.LogicalOp.or);
  }

  private <T> T as(Class<T> wanted, Term term, int start) throws ParseException {
    if (!wanted.isInstance(term)) {
      in.goBackTo(start);
      throw in.refusal("a " + wanted.getSimpleName());
    }
    return wanted.cast(term);
  }

  private Term junction(LogExpr.LogicalOp operator) throws ParseException {
    boolean isOr = operator == LogExpr.LogicalOp.or;
    int start = in.mark();
    Term left = isOr ? junction(LogExpr.LogicalOp.and) : negation();
    if (!in.skip(isOr ? "|" : "&")) {
      return left;
    }
    return new LogExpr(as(LogicalFormula.class, left, start), operator,
        as(LogicalFormula.class, junction(operator), start));
  }

  private Term negation() throws ParseException {
    int start = in.mark();
    if (in.skip("not")) {
      return new LogExpr(LogExpr.LogicalOp.not, as(LogicalFormula.class, negation(), start));
    }
    Term left = sum();
    if (in.kind() != Lexer.Kind.SYMBOL || in.isAt(",") || in.isAt(")")) {
      return left;
    }
    int before = in.mark();
    RelExpr.RelationalOp relation = RELATIONS.get(in.take());
    if (relation == null) {
      in.goBackTo(before);
      return left;
    }
    return new RelExpr(left, relation, sum());
  }

  private Term sum() throws ParseException {
    Term sum = product();
    while (in.isAt("+") || in.isAt("-")) {
      sum = operation(in.take(), sum, product());
    }
    return sum;
  }

  private Term product() throws ParseException {
    Term product = power();
    while (in.isAt("*") || in.isAt("/") || in.isAt("div") || in.isAt("mod")) {
      product = operation(in.take(), product, power());
    }
    return product;
  }

  private Term power() throws ParseException {
    Term base = operand();
    return in.skip("**") ? operation("**", base, power()) : base;
  }

  /** {@code right} is null for a sign. */
  private Term operation(String symbol, Term left, Term right) throws ParseException {
    for (Term each : new Term[] {left, right}) {
      if (each != null && !(each instanceof NumberTerm) && !each.isInternalAction()) {
        throw new ParseException("'" + symbol + "' needs a number, but got " + each);
      }
    }
    Term expression = new ArithExpr(ARITHMETIC.get(symbol), left, right);
    return right == null && left instanceof NumberTermImpl ? expression.capply(null) : expression;
  }

  private Term operand() throws ParseException {
    if (in.kind() == Lexer.Kind.NUMBER) {
      return new NumberTermImpl(in.takeNumber());
    }
    if (in.kind() == Lexer.Kind.STRING) {
      return new StringTermImpl(in.take());
    }
    if (in.isAt("+") || in.isAt("-")) {
      return operation(in.take(), operand(), null);
    }
    if (in.skip("(")) {
      Term inner = formula();
      expect(")");
      return inner;
    }
    if (in.skip("{")) {
      Term inner = code();
      expect("}");
      return inner;
    }
    return in.isAt("[") ? list() : literal();
  }

  /** What is inside braces: a plan, a trigger, a rule or a body. */
  private Term code() throws ParseException {
    if (in.isAt("@") || startsPlan()) {
      Plan plan = plan();
      plan.setAsPlanTerm(true);
      return plan;
    }
    int start = in.mark();
    if (skipsTrigger() && in.isAt("}")) {
      in.goBackTo(start);
      Trigger trigger = trigger();
      trigger.setAsTriggerTerm(true);
      return trigger;
    }
    in.goBackTo(start);
    PlanBody body = body();
    if (in.skip(":-")) {
      Rule rule = new Rule(as(Literal.class, body.getBodyTerm(), start),
          formula(LogicalFormula.class));
      rule.setAsTerm(true);
      return rule;
    }
    body.setAsBodyTerm(true);
    return body;
  }

  private boolean startsPlan() {
    int start = in.mark();
    boolean isPlan = skipsTrigger() && (in.isAt(":") || in.isAt("<-") || in.isAt("<:"));
    in.goBackTo(start);
    return isPlan;
  }

  private boolean skipsTrigger() {
    try {
      return isAtTrigger() && trigger() != null;
    } catch (ParseException e) {
      return false;
    }
  }

  public ListTerm list() throws ParseException {
    expect("[");
    List<Term> items = new ArrayList<>();
    if (!in.isAt("]") && !in.isAt("|")) {
      do {
        items.add(sum());
      } while (in.skip(","));
    }
    int start = in.mark();
    ListTerm tail = in.skip("|") ? as(ListTerm.class, operand(), start) : null;
    expect("]");
    return ListTermImpl.of(items, tail);
  }

  public Structure structure() throws ParseException {
    Literal literal = formula(Literal.class);
    return literal instanceof Structure structure ? structure : new Structure(literal);
  }

  /** A literal that can be given arguments and annotations, even if it has none. */
  public Literal wholeLiteral() throws ParseException {
    return literal().forceFullLiteralImpl();
  }

  private Literal literal() throws ParseException {
    Atom namespace = Literal.DefaultNS;
    in.skip("::");
    boolean sign = !in.skip("~");
    boolean isVariable = in.kind() == Lexer.Kind.VARIABLE;
    String name = name();
    if (sign && in.skip("::")) {
      namespace = isVariable ? ASSyntax.createVar(name) : new Atom(name);
      sign = !in.skip("~");
      isVariable = in.kind() == Lexer.Kind.VARIABLE;
      name = name();
    }
    Literal literal;
    if (isVariable) {
      literal = VarTerm.named(namespace, name).setNegated(sign);
    } else if (name.indexOf('.') >= 0 && name.charAt(0) != '\'' && sign && !in.isAt("[")) {
      literal = new InternalActionLiteral(name);
    } else if (sign && !in.isAt("(") && !in.isAt("[")) {
      return namespace == Literal.DefaultNS ? new Atom(name) : new Atom(name).cloneNS(namespace);
    } else {
      literal = new LiteralImpl(namespace, sign, name);
    }
    if (!isVariable && in.skip("(")) {
      do {
        literal.addTerm(formula());
      } while (in.skip(","));
      expect(")");
    }
    if (!in.isAt("[")) {
      return literal;
    }
    return (literal.isInternalAction() ? new LiteralImpl(literal) : literal).setAnnots(list());
  }

  private String name() throws ParseException {
    if (in.kind() != Lexer.Kind.ATOM && in.kind() != Lexer.Kind.VARIABLE) {
      throw in.refusal("a term");
    }
    return in.take();
  }
}
