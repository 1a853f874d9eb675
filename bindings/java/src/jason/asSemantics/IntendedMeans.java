package jason.asSemantics;

import jason.asSyntax.Plan;
import jason.asSyntax.Term;
import jason.asSyntax.Trigger;
import java.io.Serializable;

/** A plan that is running, as it was when it was asked for. */
public class IntendedMeans implements Serializable {
  private final Option option;
  private final Trigger trigger;

  public IntendedMeans(Option option, Trigger trigger) {
    this.option = option;
    this.trigger = trigger;
  }

  public Plan getPlan() {
    return option.getPlan();
  }

  public Trigger getTrigger() {
    return trigger;
  }

  /** While an action has the intention suspended, this is the unifier that it was given. */
  public Unifier getUnif() {
    return option.getUnifier();
  }

  public boolean isAtomic() {
    return getPlan().isAtomic();
  }

  public boolean isGoalAdd() {
    return trigger.isAddition() && trigger.isGoal();
  }

  /** Gives null and does nothing, since an intention that is resumed goes on to its next step. */
  public Term removeCurrentStep() {
    return null;
  }

  @Override
  public String toString() {
    return trigger + " <- ... " + getUnif();
  }
}
