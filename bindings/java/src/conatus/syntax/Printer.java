package conatus.syntax;

import jason.asSemantics.Agent;
import jason.asSyntax.BinaryStructure;
import jason.asSyntax.ListTerm;
import jason.asSyntax.ListTermImpl;
import jason.asSyntax.Literal;
import jason.asSyntax.LogExpr;
import jason.asSyntax.NumberTermImpl;
import jason.asSyntax.Plan;
import jason.asSyntax.PlanBody;
import jason.asSyntax.PlanBodyImpl;
import jason.asSyntax.Rule;
import jason.asSyntax.StringTerm;
import jason.asSyntax.Term;
import jason.asSyntax.Trigger;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes terms as Jason shows them, or as source that reads back the same. */
public final class Printer {
  private static final Pattern PLAIN_NAME =
      Pattern.compile("(?!(if|elif|else|for|while|not|div|mod)$)([a-z]|\\.\\w)(\\.?\\w)*|'[^']*'");
  private static final Map<String, String> KEYWORDS =
      Map.of(".if_then_else", "if", ".foreach", "for", ".loop", "while");

  private final StringBuilder out = new StringBuilder();
  private final boolean isSource;

  private Printer(boolean isSource) {
    this.isSource = isSource;
  }

  public static String show(Term term) {
    return new Printer(false).term(term).out.toString();
  }

  /** For a trigger, a body, a rule or a plan. */
  public static String showCode(Term code, boolean isInBraces) {
    Printer printer = new Printer(false);
    return (isInBraces ? printer.inBraces(code) : printer.clause(code)).out.toString();
  }

  public static String source(Term term) {
    return new Printer(true).term(term).out.toString();
  }

  /** The agent's initial beliefs, goals and plans, a clause to a line. */
  public static String source(Agent agent) {
    Printer printer = new Printer(true);
    agent.getInitialBels().forEach(each -> printer.clause(each).text(".\n"));
    agent.getInitialGoals().forEach(each -> printer.text("!").term(each).text(".\n"));
    agent.getPL().forEach(each -> printer.clause(each).text("\n"));
    return printer.out.toString();
  }

  /** Whether it is written in braces inside a term. */
  public static boolean isCode(Term term) {
    return term instanceof Plan || term instanceof PlanBodyImpl || term instanceof Trigger
        || term instanceof Rule;
  }

  private Printer text(Object text) {
    out.append(text);
    return this;
  }

  private Printer term(Term term) {
    if (term instanceof StringTerm string && isSource) {
      return exactly(String.valueOf(string.getString()), '"');
    }
    if (term instanceof NumberTermImpl number && isSource && !Double.isFinite(number.solve())) {
      return text(Double.isNaN(number.solve()) ? "(0/0)" : number.solve() < 0 ? "-1e999" : "1e999");
    }
    if (isCode(term)) {
      return isSource ? inBraces(term) : text(term);
    }
    if (term instanceof ListTermImpl list) {
      return list(list);
    }
    if (term instanceof BinaryStructure operation) {
      return operation(operation);
    }
    return term instanceof Literal literal ? literal(literal) : text(term);
  }

  private Printer exactly(String content, char quote) {
    text("#").text(quote);
    for (char each : content.toCharArray()) {
      text(each < ' ' ? String.format("\\x%02x", (int) each)
          : each == '\\' || each == quote ? "\\" + each : each);
    }
    return text(quote);
  }

  private Printer separated(List<Term> terms) {
    String separator = "";
    for (Term each : terms) {
      text(separator).term(each);
      separator = ",";
    }
    return this;
  }

  private Printer list(ListTerm list) {
    text("[").separated(list);
    return (list.getTail() != null ? text("|").term(list.getTail()) : this).text("]");
  }

  private Printer operation(BinaryStructure operation) {
    if (!operation.isUnary()) {
      return text("(").term(operation.getLHS()).text(operation.getFunctor())
          .term(operation.getRHS()).text(")");
    }
    if (operation instanceof LogExpr && !isSource) {
      return text("not (").term(operation.getLHS()).text(")");
    }
    return text("(").text(operation.getFunctor()).term(operation.getLHS()).text(")");
  }

  private Printer literal(Literal literal) {
    if (!literal.getNS().getFunctor().equals("default")) {
      term(literal.getNS()).text("::");
    }
    text(literal.negated() ? "~" : "");
    if (isSource && !literal.isVar() && !PLAIN_NAME.matcher(literal.getFunctor()).matches()) {
      exactly(literal.getFunctor(), '\'');
    } else {
      text(literal.getFunctor());
    }
    if (literal.hasTerm()) {
      text("(").separated(literal.getTerms()).text(")");
    }
    ListTerm annotations = literal.getAnnots();
    return literal.hasAnnot() || annotations != null && annotations.isTail()
        ? list(annotations) : this;
  }

  private Printer inBraces(Term code) {
    if (code instanceof Plan plan) {
      text("{ ").plan(plan);
      // Otherwise it would read as a trigger.
      return text(isSource && plan.getBody().isEmptyBody() ? " <- true }" : " }");
    }
    return text("{ ").clause(code).text(" }");
  }

  private Printer clause(Term code) {
    if (code instanceof Plan plan) {
      plan(plan).text(".");
      if (plan.hasSubPlans()) {
        text(" {");
        plan.getSubPlans().forEach(each -> text(" ").clause(each));
        text(" }");
      }
      return this;
    }
    if (code instanceof Trigger trigger) {
      return text(trigger.getOperator()).text(trigger.getType()).term(trigger.getLiteral());
    }
    if (code instanceof Rule rule) {
      return literal(rule).text(" :- ").term(rule.getBody());
    }
    return code instanceof PlanBody body ? body(body) : term(code);
  }

  private Printer plan(Plan plan) {
    if (plan.getLabel() != null) {
      text("@").term(plan.getLabel()).text(" ");
    }
    clause(plan.getTrigger());
    if (plan.getContext() != null) {
      text(" : ").term(plan.getContext());
    }
    if (plan.hasGoalCondition()) {
      text(" <: ").term(plan.getGoalCondition());
    }
    return plan.getBody().isEmptyBody() ? this : text(" <- ").body(plan.getBody());
  }

  private Printer body(PlanBody body) {
    for (PlanBody step = body; step != null && !step.isEmptyBody(); step = step.getBodyNext()) {
      text(step == body ? "" : "; ").text(step.getBodyType());
      if (!(isSource && step.getBodyTerm() instanceof Literal call && statement(call))) {
        term(step.getBodyTerm());
      }
    }
    return this;
  }

  /** As an argument, a block such as { +b } would read as a trigger. */
  private boolean statement(Literal call) {
    if (call.getArity() < 2 || !call.getTerm(1).isPlanBody()) {
      return false;
    }
    List<Term> blocks = call.getTerms().subList(1, call.getArity());
    if (call.getFunctor().equals(".fork")) {
      String symbol = call.getTerm(0).toString().equals("or") ? " ||| " : " |&| ";
      for (Term each : blocks) {
        text(each == blocks.get(0) ? "" : symbol).text("(").clause(each).text(")");
      }
    } else if (KEYWORDS.containsKey(call.getFunctor())) {
      text(KEYWORDS.get(call.getFunctor())).text(" (").term(call.getTerm(0)).text(") ");
      for (Term each : blocks) {
        text(each == blocks.get(0) ? "" : " else ").inBraces(each);
      }
    } else {
      return false;
    }
    return true;
  }
}
