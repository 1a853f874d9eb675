package jason.pl;

import conatus.bridge.Mind;
import jason.JasonException;
import jason.asSyntax.Atom;
import jason.asSyntax.Literal;
import jason.asSyntax.Plan;
import jason.asSyntax.Term;
import jason.asSyntax.Trigger;
import jason.bb.BeliefBase;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Plans, in order. That of a running agent gives copies, and passes changes on. */
public class PlanLibrary implements Iterable<Plan>, Serializable {
  private final transient Mind agent; // Null if it holds its plans itself.
  private final List<Plan> own = new ArrayList<>();

  public PlanLibrary() {
    this(null);
  }

  public PlanLibrary(Mind agent) {
    this.agent = agent;
  }

  public Plan add(Plan plan) throws JasonException {
    return add(plan, false);
  }

  public Plan add(Plan plan, boolean atFront) throws JasonException {
    return add(plan, BeliefBase.ASelf, atFront);
  }

  public Plan add(Plan plan, Term source, boolean atFront) throws JasonException {
    if (agent == null) {
      own.add(atFront ? 0 : own.size(), plan);
    } else if (!agent.run(".add_plan", plan, source != null ? source : BeliefBase.ASelf,
        new Atom(atFront ? "begin" : "end"))) {
      throw new JasonException("cannot add the plan " + plan);
    }
    return plan;
  }

  public void addAll(PlanLibrary other) throws JasonException {
    addAll(other.getPlans());
  }

  public void addAll(List<Plan> plans) throws JasonException {
    for (Plan each : plans) {
      add(each);
    }
  }

  public List<Plan> getPlans() {
    return agent != null ? agent.plans() : own;
  }

  @Override
  public Iterator<Plan> iterator() {
    return getPlans().iterator();
  }

  public int size() {
    return getPlans().size();
  }

  /** By its label. Null if there is none. */
  public Plan get(String label) {
    return get(new Atom(label));
  }

  public Plan get(Literal label) {
    return getPlans().stream().filter(each -> label.equalsAsStructure(each.getLabel())).findFirst()
        .orElse(null);
  }

  /** Gives the plan, or null if there was none. */
  public Plan remove(Literal label) {
    Plan plan = get(label);
    if (plan != null && agent != null) {
      plan.getLabel().getSources().forEach(source -> agent.run(".remove_plan", label, source));
    }
    own.removeIf(each -> each == plan);
    return plan;
  }

  public void clear() {
    own.clear();
    getPlans().forEach(each -> remove(each.getLabel()));
  }

  /** Those with the trigger's kind, name and arity, or null if there are none. */
  public List<Plan> getCandidatePlans(Trigger trigger) {
    List<Plan> plans = new ArrayList<>(getPlans());
    plans.removeIf(each -> !each.getTrigger().sameType(trigger)
        || !each.getTrigger().getLiteral().isVar()
            && !each.getTrigger().getPredicateIndicator().equals(trigger.getPredicateIndicator()));
    return plans.isEmpty() ? null : plans;
  }

  public boolean hasCandidatePlan(Trigger trigger) {
    return getCandidatePlans(trigger) != null;
  }

  @Override
  public String toString() {
    return getPlans().toString();
  }
}
