package jason.asSyntax;

import conatus.syntax.Parser;
import conatus.syntax.Printer;
import jason.JasonException;
import jason.asSemantics.Unifier;
import jason.pl.PlanLibrary;
import java.util.List;
import java.util.Objects;

/** A plan as data. Changing one does not change an agent that has it. */
public class Plan extends Structure {
  private Pred label;
  private Trigger trigger;
  private LogicalFormula context;
  private LogicalFormula goalCondition;
  private PlanBody body;
  private final PlanLibrary subPlans = new PlanLibrary();
  private boolean isTerm;

  /** All but the trigger may be null. */
  public Plan(Pred label, Trigger trigger, LogicalFormula context, PlanBody body) {
    super("plan");
    this.label = label;
    this.trigger = trigger;
    this.context = LTrue.equals(context) ? null : context;
    this.body = body != null ? body : new PlanBodyImpl();
  }

  /** Gives null, and a warning, if the text is no plan. */
  public static Plan parse(String text) {
    return Parser.readLeniently(text, "a plan", Parser::plan);
  }

  public Pred getLabel() {
    return label;
  }

  public void setLabel(Pred wanted) {
    label = wanted;
  }

  public void delLabel() {
    label = null;
  }

  public Trigger getTrigger() {
    return trigger;
  }

  public Trigger getTriggerEvent() {
    return trigger;
  }

  /** Null if there is none. */
  public LogicalFormula getContext() {
    return context;
  }

  public void setContext(LogicalFormula wanted) {
    context = LTrue.equals(wanted) ? null : wanted;
  }

  public LogicalFormula getGoalCondition() {
    return goalCondition;
  }

  public void setGoalCondition(LogicalFormula wanted) {
    goalCondition = wanted;
  }

  public boolean hasGoalCondition() {
    return goalCondition != null;
  }

  public PlanBody getBody() {
    return body;
  }

  public PlanLibrary getSubPlans() {
    return subPlans;
  }

  public boolean hasSubPlans() {
    return subPlans.size() > 0;
  }

  public void addSubPlan(Plan plan) throws JasonException {
    subPlans.add(plan);
  }

  public boolean isAtomic() {
    return isLabelled("atomic");
  }

  public boolean hasBreakpoint() {
    return isLabelled("breakpoint");
  }

  public boolean isAllUnifs() {
    return isLabelled("all_unifs");
  }

  private boolean isLabelled(String annotation) {
    return label != null && label.hasAnnot(new Atom(annotation));
  }

  /** A term is written in braces. */
  public boolean isPlanTerm() {
    return isTerm;
  }

  public void setAsPlanTerm(boolean isInBraces) {
    isTerm = isInBraces;
  }

  /** Gives the unifier, or null if the plan is not for that event. {@code given} may be null. */
  public Unifier isRelevant(Trigger event, Unifier given) {
    Unifier unifier = given != null ? given : new Unifier();
    return unifier.unifies(trigger, event) ? unifier : null;
  }

  @Override
  public List<Term> getTerms() {
    return List.of(label != null ? label : new Atom("nolabel"), trigger,
        context != null ? context : LTrue, body);
  }

  @Override
  public ListTerm getAsListOfTerms() {
    return ASSyntax.createList(getTerms());
  }

  /** The labels may differ. */
  @Override
  public boolean equalsAsStructure(Object other) {
    return other instanceof Plan plan && trigger.equals(plan.trigger)
        && Objects.equals(context, plan.context) && body.equals(plan.body);
  }

  @Override
  protected int calcHashCode() {
    return trigger.hashCode();
  }

  @Override
  public Plan capply(Unifier unifier) {
    Plan copy = new Plan(label != null ? (Pred) copyOf(label, unifier) : null,
        trigger.capply(unifier), context != null ? (LogicalFormula) copyOf(context, unifier) : null,
        (PlanBody) copyOf(body, unifier));
    copy.goalCondition =
        hasGoalCondition() ? (LogicalFormula) copyOf(goalCondition, unifier) : null;
    subPlans.forEach(each -> copy.subPlans.getPlans().add(each.capply(unifier)));
    copy.isTerm = isTerm;
    return copy;
  }

  public String toASString() {
    return toString();
  }

  @Override
  public String toString() {
    return Printer.showCode(this, isTerm);
  }
}
