package conatus.artifacts;

import conatus.bridge.Engine;
import jason.asSyntax.Term;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * A thread for an operation that may wait. It and the system's thread take turns, and never run at
 * the same time, so a run can be repeated.
 */
public final class Coroutine extends Thread {
  private static final Deque<Coroutine> IDLE = new ArrayDeque<>();
  private static final long POLL_NANOSECONDS = 200_000;
  private static final long IDLE_NANOSECONDS = 5_000_000_000L; // Then it sees if the run is over.
  // Most turns are shorter than it takes to wake a thread, so the other one spins at first. That
  // only holds the turn up if no core is free, so it spins less each time that it was in vain.
  private static final int MOST_SPINS = 2000;
  private static final int TURNS_BETWEEN_TRIALS = 256;

  private static volatile int spinLimit = MOST_SPINS;
  private static int turns;

  private volatile boolean hasTurn;
  private Thread system;
  private Supplier<Term> work; // Null once that is done.
  private Term message; // What is handed over with the turn, in either direction.

  private Coroutine() {
    super("operation");
    setDaemon(true);
  }

  /** On the system's thread. Gives what the work gives, or what it suspends itself with. */
  static Term begin(Supplier<Term> work) {
    Coroutine chosen = IDLE.poll();
    if (chosen == null) {
      chosen = new Coroutine();
      chosen.start();
    }
    chosen.work = work;
    return chosen.proceed(null);
  }

  /** The same for one that is suspended. */
  Term proceed(Term news) {
    system = currentThread();
    message = news;
    hasTurn = true;
    LockSupport.unpark(this);
    boolean wasQuick = spinUntil(false);
    spinLimit = wasQuick && spinLimit > 0 || ++turns % TURNS_BETWEEN_TRIALS == 0 ? MOST_SPINS
        : spinLimit / 4;
    while (hasTurn) {
      LockSupport.parkNanos(POLL_NANOSECONDS);
      Engine.runQueuedWork(); // It may be asking for something.
    }
    Engine.runQueuedWork();
    if (work == null) {
      IDLE.push(this);
    }
    return message;
  }

  /** On its own thread. Gives the news that it goes on with. */
  Term pause(Term reason) {
    handBack(reason);
    while (!hasTurn) {
      LockSupport.park();
      interrupted();
    }
    return message;
  }

  private void handBack(Term outcome) {
    message = outcome;
    hasTurn = false;
    LockSupport.unpark(system);
    spinUntil(true);
  }

  private boolean spinUntil(boolean wanted) {
    for (int left = spinLimit; left > 0 && hasTurn != wanted; left--) {
      onSpinWait();
    }
    return hasTurn == wanted;
  }

  @Override
  public void run() {
    while (hasTurn || Engine.isOpen()) {
      if (hasTurn) {
        Term outcome = work.get();
        work = null;
        handBack(outcome);
      } else {
        LockSupport.parkNanos(IDLE_NANOSECONDS);
        interrupted();
      }
    }
  }
}
