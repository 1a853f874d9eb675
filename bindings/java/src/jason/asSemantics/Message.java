package jason.asSemantics;

import conatus.bridge.Records;
import java.io.Serializable;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/** A message between agents. Content that is no term is parsed, or else travels as an object. */
public class Message implements Serializable {
  public static final String[] knownPerformatives = {"tell", "untell", "achieve", "unachieve",
    "askOne", "askAll", "tellHow", "untellHow", "askHow", "signal"};
  public static final String msgIdPrefix = "mid";
  public static final String kqmlReceivedFunctor = "kqml_received";

  // Even, since an odd number is that of a question whose sender is waiting.
  private static final AtomicLong LAST_NUMBER = new AtomicLong(1_000_000_000);

  private String performative;
  private String sender;
  private String receiver;
  private Object content;
  private String id;
  private String inReplyTo;

  public Message() {
    this(null, null, null, null);
  }

  public Message(String performative, String sender, String receiver, Object content) {
    this(performative, sender, receiver, content, msgIdPrefix + LAST_NUMBER.addAndGet(2));
  }

  public Message(String performative, String sender, String receiver, Object content, String id) {
    this.performative = performative;
    this.sender = sender;
    this.receiver = receiver;
    this.content = content;
    this.id = id;
  }

  public Message(Message other) {
    this(other.performative, other.sender, other.receiver, other.content, other.id);
    inReplyTo = other.inReplyTo;
  }

  public String getIlForce() {
    return performative;
  }

  public void setIlForce(String performative) {
    this.performative = performative;
  }

  public String getSender() {
    return sender;
  }

  public void setSender(String sender) {
    this.sender = sender;
  }

  public String getReceiver() {
    return receiver;
  }

  public void setReceiver(String receiver) {
    this.receiver = receiver;
  }

  public Object getPropCont() {
    return content;
  }

  public void setPropCont(Object content) {
    this.content = content;
  }

  public String getMsgId() {
    return id;
  }

  public void setMsgId(String id) {
    this.id = id;
  }

  public String getInReplyTo() {
    return inReplyTo;
  }

  public void setInReplyTo(String inReplyTo) {
    this.inReplyTo = inReplyTo;
  }

  public boolean isAsk() {
    return performative.startsWith("ask");
  }

  public boolean isTell() {
    return performative.startsWith("tell");
  }

  public boolean isUnTell() {
    return performative.startsWith("untell");
  }

  public boolean isKnownPerformative() {
    return Arrays.asList(knownPerformatives).contains(performative);
  }

  /** Whether an intention is waiting for it. */
  public boolean isReplyToSyncAsk() {
    return Records.numberOf(inReplyTo) % 2 == 1;
  }

  @Override
  public Message clone() {
    return new Message(this);
  }

  @Override
  public String toString() {
    return "<" + id + (inReplyTo != null ? "->" + inReplyTo : "") + "," + sender + ","
        + performative + "," + receiver + "," + content + ">";
  }
}
