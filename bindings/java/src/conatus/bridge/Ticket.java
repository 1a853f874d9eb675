package conatus.bridge;

import jason.asSyntax.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;

/** Ends an action for which an intention is waiting. Any thread may, and only the first counts. */
public final class Ticket {
  private static final Queue<Runnable> RESULTS = new ConcurrentLinkedQueue<>();

  private final double number;
  private final AtomicBoolean isUsed = new AtomicBoolean();

  Ticket(double number) {
    this.number = number;
  }

  /** Null is success. */
  public void end(Failure failure) {
    if (!isUsed.getAndSet(true)) {
      afterPercepts(new Result(number, failure));
    }
  }

  /** Hands the action to an environment that is not written in Java. */
  void passOn(String agent, Literal action) {
    if (!isUsed.getAndSet(true)) {
      Engine.tell("pass_on", agent, action, number);
    }
  }

  /** Reports a result between rounds, once what this thread has done to percepts is shown. */
  static void afterPercepts(Runnable report) {
    Perception.endRefill();
    RESULTS.add(report);
    Engine.announce();
  }

  static List<Runnable> takeResults() {
    List<Runnable> all = new ArrayList<>();
    for (Runnable each = RESULTS.poll(); each != null; each = RESULTS.poll()) {
      all.add(each);
    }
    return all;
  }

  private record Result(double number, Failure failure) implements Runnable {
    @Override
    public void run() {
      if (failure == null) {
        Engine.tell("succeed", number);
      } else {
        Engine.tell("fail", number, failure.message(), failure.annotations());
      }
    }
  }
}
