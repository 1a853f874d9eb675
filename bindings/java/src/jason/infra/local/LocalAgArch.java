package jason.infra.local;

import conatus.bridge.AgentLink;
import conatus.bridge.EnvironmentLink;
import conatus.bridge.Failure;
import conatus.bridge.Mailbox;
import conatus.bridge.Perception;
import jason.ReceiverNotFoundException;
import jason.architecture.AgArch;
import jason.asSemantics.ActionExec;
import jason.asSemantics.Message;
import jason.asSyntax.Literal;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;

/** The last link of every agent's chain of architectures. */
public class LocalAgArch extends AgArch {
  private static final List<MsgListener> LISTENERS = new CopyOnWriteArrayList<>();

  private final transient AgentLink agent;

  public LocalAgArch(AgentLink agent) {
    this.agent = agent;
  }

  public static void addMsgListener(MsgListener listener) {
    LISTENERS.add(listener);
  }

  public static void removeMsgListener(MsgListener listener) {
    LISTENERS.remove(listener);
  }

  public AgArch getUserAgArch() {
    return getFirstAgArch();
  }

  public Logger getLogger() {
    return getTS().getLogger();
  }

  public void receiveMsg(Message message) {
    agent.mailbox().add(message);
  }

  @Override
  public String getAgName() {
    return agent.name();
  }

  @Override
  public boolean isRunning() {
    return agent.isAlive();
  }

  @Override
  public int getCycleNumber() {
    return agent.cycles();
  }

  @Override
  public Collection<Literal> perceive() {
    return Perception.read(getAgName());
  }

  @Override
  public void checkMail() {
    agent.mailbox().admit();
  }

  @Override
  public void act(ActionExec action) {
    EnvironmentLink.act(getAgName(), action.getActionTerm(), agent.ticketOf(action));
  }

  @Override
  public void actionExecuted(ActionExec action) {
    agent.ticketOf(action).end(action.getResult() ? null : Failure.ofAction(action));
  }

  @Override
  public void sendMsg(Message message) throws ReceiverNotFoundException {
    if (message.getSender() == null) {
      message.setSender(getAgName());
    }
    if (!Mailbox.deliver(message)) {
      throw new ReceiverNotFoundException("there is no agent named " + message.getReceiver());
    }
    LISTENERS.forEach(each -> each.msgSent(message));
  }

  @Override
  public void broadcast(Message message) throws Exception {
    for (String receiver : getRuntimeServices().getAgentsName()) {
      if (!receiver.equals(getAgName())) {
        Message copy = message.clone();
        copy.setReceiver(receiver);
        getFirstAgArch().sendMsg(copy);
      }
    }
  }

  @Override
  public void wake() {
    agent.wake();
  }
}
