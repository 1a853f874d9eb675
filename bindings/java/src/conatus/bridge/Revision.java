package conatus.bridge;

import jason.JasonException;
import jason.asSemantics.Agent;
import jason.asSemantics.Intention;
import jason.asSyntax.ListTermImpl;
import jason.asSyntax.Literal;
import jason.asSyntax.Term;
import jason.asSyntax.Trigger;
import jason.bb.BeliefBase;
import java.util.ArrayList;
import java.util.List;

/** Puts each change of an agent's beliefs to its {@code brf}, and so to its belief base. */
public final class Revision {
  private final AgentLink link;
  private final Agent agent;
  // Of what brf has changed besides. They follow the event that the interpreter raises.
  private final List<Trigger> otherEvents = new ArrayList<>();

  Revision(AgentLink link) {
    this.link = link;
    agent = link.agent();
  }

  /** Gives the annotations of its event, or false. As in Jason, brf never sees a percept. */
  Term add(Literal belief, boolean atFront, Intention intention) throws JasonException {
    Literal added;
    if (belief.hasAnnot(BeliefBase.TPercept)) {
      added = agent.getBB().add(belief) ? belief : null;
    } else {
      Literal asked = belief.copy();
      added = sortOut(asked, Trigger.TEOperator.add, atFront ? agent.brf(belief, null, intention)
          : agent.brf(belief, null, intention, true));
    }
    return added == null ? Literal.LFalse
        : added.getAnnots() != null ? added.getAnnots() : new ListTermImpl();
  }

  /** Gives whether it has gone. */
  boolean remove(Literal belief, Intention intention) throws JasonException {
    if (belief.hasAnnot(BeliefBase.TPercept)) {
      return agent.getBB().remove(belief);
    }
    Literal asked = belief.copy();
    return sortOut(asked, Trigger.TEOperator.del, agent.brf(null, belief, intention)) != null;
  }

  /** Gives the change that was asked for, or null, and keeps the events of the others. */
  private Literal sortOut(Literal asked, Trigger.TEOperator wanted, List<Literal>[] changes) {
    Literal found = null;
    for (Trigger each : eventsOf(changes)) {
      if (found == null && each.getOperator() == wanted
          && asked.equalsAsStructure(each.getLiteral())) {
        found = each.getLiteral();
      } else {
        otherEvents.add(each);
        link.wake();
      }
    }
    return found;
  }

  /** For what brf gives: the beliefs that it has added, and those that it has removed. */
  public static List<Trigger> eventsOf(List<Literal>[] changes) {
    List<Trigger> events = new ArrayList<>();
    for (int index = 0; changes != null && index < changes.length; index++) {
      Trigger.TEOperator operator = index == 0 ? Trigger.TEOperator.add : Trigger.TEOperator.del;
      for (Literal each : changes[index] != null ? changes[index] : List.<Literal>of()) {
        events.add(new Trigger(operator, Trigger.TEType.belief, each));
      }
    }
    return events;
  }

  void raiseOtherEvents() {
    otherEvents.forEach(link.mind()::addEvent);
    otherEvents.clear();
  }
}
