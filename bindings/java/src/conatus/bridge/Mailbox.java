package conatus.bridge;

import jason.asSemantics.Message;
import jason.asSyntax.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The mail of an agent that looks at it before it is opened. Any thread may add to it. */
public final class Mailbox extends ConcurrentLinkedQueue<Message> {
  private final transient AgentLink agent;
  private final List<Message> arrived = new ArrayList<>(); // Until an architecture checks.

  Mailbox(AgentLink agent) {
    this.agent = agent;
  }

  /** Gives whether there is such a receiver. */
  public static boolean deliver(Message message) {
    return Literal.LTrue.equals(Engine.ask("deliver", Records.of(message)));
  }

  void receive(Message message) {
    arrived.add(message);
  }

  public void admit() {
    arrived.forEach(super::offer);
    arrived.clear();
  }

  @Override
  public boolean offer(Message message) {
    if (agent.customisation() != null && agent.customisation().readsMail()) {
      super.offer(message);
      agent.wake();
    } else {
      Message copy = message.clone();
      copy.setReceiver(agent.name());
      Engine.tell("deliver", Records.of(copy));
    }
    return true;
  }
}
