package jason.architecture;

import conatus.bridge.AgentLink;
import jason.asSemantics.ActionExec;
import jason.asSemantics.Message;
import jason.asSemantics.TransitionSystem;
import jason.asSyntax.Literal;
import jason.runtime.RuntimeServices;
import jason.runtime.RuntimeServicesFactory;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * A link in the chain between an agent and its world. Each method passes the call on, and the last
 * link reaches the environment and the other agents.
 */
public class AgArch implements Comparable<AgArch>, Serializable {
  private AgArch first = this;
  private AgArch next;
  private TransitionSystem ts;

  /** Called before the agent's first cycle. */
  public void init() throws Exception {}

  /** The agent has been killed, or the run has ended. Each link is called in turn. */
  public void stop() {}

  public AgArch getFirstAgArch() {
    return first;
  }

  public AgArch getNextAgArch() {
    return next;
  }

  public List<String> getAgArchClassesChain() {
    List<String> names = new ArrayList<>();
    for (AgArch link = first; link.next != null; link = link.next) {
      names.add(link.getClass().getName());
    }
    return names;
  }

  /** Puts a link first. Not once the agent runs, since its overrides have been looked for. */
  public void insertAgArch(AgArch link) {
    if (getTS() != null && AgentLink.isRunning(getTS().getAg())) {
      throw new UnsupportedOperationException(
          "AgArch.insertAgArch cannot change a running agent; name the class with agentArchClass");
    }
    link.next = first;
    for (AgArch each = link; each != null; each = each.next) {
      each.first = link;
    }
  }

  public TransitionSystem getTS() {
    return ts != null || next == null ? ts : next.getTS();
  }

  public void setTS(TransitionSystem owner) {
    ts = owner;
  }

  /** All that the agent is to perceive, or null if that has not changed. */
  public Collection<Literal> perceive() {
    return next != null ? next.perceive() : null;
  }

  /** Moves the mail that has arrived into the circumstance's mailbox. */
  public void checkMail() {
    if (next != null) {
      next.checkMail();
    }
  }

  /** The intention waits until {@link #actionExecuted} is called, from any thread. */
  public void act(ActionExec action) {
    if (next != null) {
      next.act(action);
    }
  }

  public void actionExecuted(ActionExec action) {
    if (next != null) {
      next.actionExecuted(action);
    }
  }

  public void sendMsg(Message message) throws Exception {
    if (next != null) {
      next.sendMsg(message);
    }
  }

  public void broadcast(Message message) throws Exception {
    if (next != null) {
      next.broadcast(message);
    }
  }

  public void reasoningCycleStarting() {
    if (next != null) {
      next.reasoningCycleStarting();
    }
  }

  public void reasoningCycleFinished() {
    if (next != null) {
      next.reasoningCycleFinished();
    }
  }

  /** Gives the agent a cycle, and so has it perceive. */
  public void wake() {
    if (next != null) {
      next.wake();
    }
  }

  public void wakeUpSense() {
    wake();
  }

  public void wakeUpDeliberate() {
    wake();
  }

  public void wakeUpAct() {
    wake();
  }

  public String getAgName() {
    return next != null ? next.getAgName() : "no-named";
  }

  public boolean isRunning() {
    return next == null || next.isRunning();
  }

  /** Counted only for an agent that overrides perceive or one of the reasoningCycle methods. */
  public int getCycleNumber() {
    return next != null ? next.getCycleNumber() : 0;
  }

  public RuntimeServices getRuntimeServices() {
    return RuntimeServicesFactory.get();
  }

  @Override
  public int compareTo(AgArch other) {
    return getAgName().compareTo(other.getAgName());
  }

  @Override
  public String toString() {
    return "arch-" + getAgName();
  }
}
