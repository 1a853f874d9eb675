package jason.asSyntax;

import java.util.concurrent.atomic.AtomicLong;

/** A variable written _, which is like no other. */
public class UnnamedVar extends VarTerm {
  private static final AtomicLong LAST_NUMBER = new AtomicLong();

  public UnnamedVar() {
    this(DefaultNS, "_");
  }

  /** The zero keeps its name apart from those that the interpreter makes up. */
  UnnamedVar(Atom namespace, String name) {
    super(namespace, name.equals("_") ? "_0" + LAST_NUMBER.incrementAndGet() : name);
  }
}
