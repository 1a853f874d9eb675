package jason.infra.local;

import jason.asSemantics.Message;

/** Hears of each message between agents, as it is sent. */
public interface MsgListener {
  void msgSent(Message message);
}
