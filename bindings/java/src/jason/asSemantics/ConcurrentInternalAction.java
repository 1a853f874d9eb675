package jason.asSemantics;

import conatus.bridge.AgentLink;
import conatus.bridge.Failure;
import conatus.bridge.Timers;
import conatus.bridge.Workers;
import jason.JasonException;
import jason.asSyntax.Literal;
import jason.asSyntax.Term;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** An action that ends later, on any thread. Only its own intention waits. */
public abstract class ConcurrentInternalAction implements InternalAction {
  private static final AtomicLong LAST_KEY = new AtomicLong();
  private static final Workers WORKERS = Workers.unlimited();

  @Override
  public boolean canBeUsedInContext() {
    return false;
  }

  @Override
  public boolean suspendIntention() {
    return true;
  }

  @Override
  public Term[] prepareArguments(Literal call, Unifier unifier) {
    return call.getTermsArray();
  }

  @Override
  public Object execute(TransitionSystem ts, Unifier unifier, Term[] args) throws Exception {
    return false;
  }

  /** Gives the key that ends the wait. The timeout is in milliseconds, and zero is none. */
  public String suspendInt(TransitionSystem ts, String prefix, int timeout) {
    String key = prefix + "/" + LAST_KEY.incrementAndGet();
    Circumstance circumstance = ts.getC();
    circumstance.addPendingIntention(key, circumstance.getSelectedIntention());
    if (timeout > 0) {
      Timers.after(timeout, () -> {
        if (circumstance.getPendingIntentions().containsKey(key)) {
          timeout(ts, key);
        }
      });
    }
    return key;
  }

  /** Runs the work on another thread. An exception from it fails the goal. */
  public void startInternalAction(TransitionSystem ts, Runnable work) {
    Intention waiter = ts.getC().getSelectedIntention();
    WORKERS.execute(() -> {
      try {
        work.run();
      } catch (RuntimeException | Error e) {
        String key = ts.getC().getPendingIntentionKey(waiter);
        if (key == null || ts.getC().removePendingIntention(key) == null) {
          throw e;
        }
        AgentLink.of(ts.getAg()).actions()
            .resume(waiter, Failure.inAction(getClass().getName(), e));
      }
    });
  }

  public abstract void timeout(TransitionSystem ts, String key);

  public void resumeInt(TransitionSystem ts, String key) {
    resume(ts, key, false, null);
  }

  public void failInt(TransitionSystem ts, String key) {
    resume(ts, key, true, JasonException.createBasicErrorAnnots("fail_resume",
        "Error resuming pending intention"));
  }

  /** Only the first call with a key counts. */
  public static void resume(TransitionSystem ts, String key, boolean fails,
      List<Term> annotations) {
    Intention waiter = ts.getC().removePendingIntention(key);
    if (waiter != null) {
      AgentLink.of(ts.getAg()).actions()
          .resume(waiter, fails ? Failure.ofSuspended(annotations) : null);
    }
  }

  @Override
  public void destroy() throws Exception {}
}
