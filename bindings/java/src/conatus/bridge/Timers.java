package conatus.bridge;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The run's clock, which may be virtual. Any thread may use it. */
public final class Timers {
  private static final Map<Long, Runnable> PENDING = new ConcurrentHashMap<>();
  private static final AtomicLong LAST_NUMBER = new AtomicLong();

  private Timers() {}

  /** Milliseconds since the start. */
  public static double now() {
    return Records.number(Engine.ask("now"));
  }

  /** Runs the work on the system's thread. */
  public static void after(double milliseconds, Runnable work) {
    long number = LAST_NUMBER.incrementAndGet();
    PENDING.put(number, work);
    Engine.tell("after", milliseconds, number);
  }

  static void fire(long number) {
    PENDING.remove(number).run();
  }
}
