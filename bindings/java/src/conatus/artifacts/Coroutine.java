package conatus.artifacts;

import conatus.bridge.Activity;
import conatus.bridge.Engine;
import jason.asSyntax.Term;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * A thread for an operation that may wait. It and the system's thread take turns, and never run at
 * the same time, so a run can be repeated. Only one that blocks is detached, and ends its turn
 * while the system goes on.
 */
public final class Coroutine extends Thread {
  private static final Deque<Coroutine> IDLE = new ArrayDeque<>();
  private static final long POLL_NANOSECONDS = 200_000;
  private static final long LOOK_NANOSECONDS = 10_000_000; // Between looks at whether it blocks.
  private static final long IDLE_NANOSECONDS = 5_000_000_000L; // Then it sees if the run is over.
  // Most turns are shorter than it takes to wake a thread, so the other one spins at first. That
  // only holds the turn up if no core is free, so it spins less each time that it was in vain.
  private static final int MOST_SPINS = 2000;
  private static final int TURNS_BETWEEN_TRIALS = 256;

  private static volatile int spinLimit = MOST_SPINS;
  private static int turns;

  private volatile boolean hasTurn;
  private volatile boolean isAwake; // Until then it shows as waiting, though it has the turn.
  private volatile Runnable onOutcome; // Null unless it is detached.
  private Thread system;
  private Suspensions owner;
  private Supplier<Term> work; // Null once that is done.
  private Term message; // What is handed over with the turn, in either direction.

  private Coroutine() {
    super("operation");
    setDaemon(true);
  }

  /** On the system's thread, which must then call awaitOutcome. */
  static Coroutine begin(Suspensions owner, Supplier<Term> work) {
    Coroutine chosen = IDLE.poll();
    if (chosen == null) {
      chosen = new Coroutine();
      chosen.start();
    }
    chosen.owner = owner;
    chosen.work = work;
    chosen.proceed(null);
    return chosen;
  }

  /** The same for one that is suspended. */
  void proceed(Term news) {
    system = currentThread();
    message = news;
    isAwake = false;
    hasTurn = true;
    LockSupport.unpark(this);
    boolean wasQuick = spinUntil(false);
    spinLimit = wasQuick && spinLimit > 0 || ++turns % TURNS_BETWEEN_TRIALS == 0 ? MOST_SPINS
        : spinLimit / 4;
  }

  /** What the work gives, or what it suspends itself with. Null if it stays blocked. */
  Term awaitOutcome() {
    long lastLook = hasTurn ? System.nanoTime() : 0;
    for (long blockedFor = 0; hasTurn;) {
      LockSupport.parkNanos(POLL_NANOSECONDS);
      Engine.runQueuedWork(); // It may be asking for something.
      if (hasTurn && System.nanoTime() - lastLook > LOOK_NANOSECONDS) {
        lastLook = System.nanoTime();
        blockedFor = isAwake && Activity.isBlocked(this) ? blockedFor + LOOK_NANOSECONDS : 0;
        if (blockedFor > Activity.patience()) {
          return null;
        }
      }
    }
    Engine.runQueuedWork();
    onOutcome = null;
    if (work == null) {
      owner = null;
      IDLE.push(this);
    }
    return message;
  }

  /** The listener is called when it has its outcome, unless that is so already. */
  void detach(Runnable listener) {
    onOutcome = listener;
  }

  boolean isDetached() {
    return onOutcome != null;
  }

  /** Whether the thread runs only while the system waits for it. */
  public static boolean takesTurns(Thread thread) {
    return thread instanceof Coroutine own && !own.isDetached();
  }

  boolean hasOutcome() {
    return !hasTurn;
  }

  Suspensions owner() {
    return owner;
  }

  /** On its own thread. Gives the news that it goes on with. */
  Term pause(Term reason) {
    handBack(reason);
    while (!hasTurn) {
      LockSupport.park();
      interrupted();
    }
    isAwake = true;
    return message;
  }

  private void handBack(Term outcome) {
    message = outcome;
    hasTurn = false;
    LockSupport.unpark(system);
    Runnable listener = onOutcome;
    if (listener != null) {
      listener.run();
    }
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
        isAwake = true;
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
