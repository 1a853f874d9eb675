package conatus.artifacts;

import conatus.bridge.Records;
import jason.asSyntax.Literal;
import jason.asSyntax.Term;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** One artifact's operations that have threads of their own, and have not ended. */
public final class Suspensions {
  private final Map<Long, Suspension> byNumber = new ConcurrentSkipListMap<>();
  private final AtomicLong lastNumber = new AtomicLong();
  private final Runnable retestGuards;
  private volatile boolean isDisposed;

  /** It may go on only once the condition holds. */
  private record Suspension(Coroutine thread, BooleanSupplier condition) {}

  Suspensions(Runnable retestGuards) {
    this.retestGuards = retestGuards;
  }

  /** These two give the operation's next outcome. */
  Term begin(Supplier<Term> work) {
    return outcomeOf(Coroutine.begin(this, work));
  }

  Term resume(long number, Literal step) {
    Coroutine thread = byNumber.remove(number).thread();
    if (!thread.isDetached()) {
      thread.proceed(step);
    }
    return outcomeOf(thread);
  }

  boolean mayResume(long number) {
    return byNumber.get(number).condition().getAsBoolean();
  }

  private Term outcomeOf(Coroutine thread) {
    Term outcome = thread.awaitOutcome();
    if (outcome == null) {
      thread.detach(retestGuards);
      return Records.record("await", add(thread, thread::hasOutcome), 0);
    }
    if (isDisposed) {
      unwind();
    }
    return outcome;
  }

  private long add(Coroutine thread, BooleanSupplier condition) {
    long number = lastNumber.incrementAndGet();
    byNumber.put(number, new Suspension(thread, condition));
    return number;
  }

  /** Makes the running operation wait. Gives the step that it goes on with. */
  static Literal suspend(String reason, Object detail, BooleanSupplier condition) {
    if (!(Thread.currentThread() instanceof Coroutine thread)) {
      throw new IllegalStateException(
          "only an operation can wait, and not init, a guard or a thread; use execInternalOp");
    }
    Term step = thread.pause(Records.record(reason, thread.owner().add(thread, condition), detail));
    if (step == null) {
      throw new Error("the artifact has been disposed of");
    }
    return (Literal) step;
  }

  /** For Thread.sleep. In an operation it passes the run's time, and gives true. */
  public static boolean sleep(long milliseconds) {
    if (!(Thread.currentThread() instanceof Coroutine) || milliseconds < 0) {
      return false;
    }
    suspend("occupy", milliseconds, () -> true);
    return true;
  }

  boolean isDisposed() {
    return isDisposed;
  }

  void dispose() {
    isDisposed = true;
    unwind();
  }

  /** Nothing will resume them, so this frees their threads. */
  private void unwind() {
    for (Long number : List.copyOf(byNumber.keySet())) {
      Suspension each = byNumber.remove(number);
      if (each != null && !each.thread().isDetached()) {
        each.thread().proceed(null);
        each.thread().awaitOutcome();
      }
    }
  }
}
