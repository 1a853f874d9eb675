package conatus.bridge;

import conatus.artifacts.Coroutine;
import conatus.artifacts.Suspensions;
import jason.asSyntax.Literal;
import java.awt.Dimension;
import java.awt.Toolkit;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** What a project's classes call in place of some of Java's methods. Rewriter lists them. */
public final class StandIns {
  private static final Random SEEDS = new Random();
  private static final long SLICE = 100; // Milliseconds.

  private StandIns() {}

  static void seed(long seed) {
    SEEDS.setSeed(seed);
  }

  /** For new Random(). */
  public static Random newRandom() {
    return new Random(SEEDS.nextLong());
  }

  /** For Math.random(). */
  public static double random() {
    return SEEDS.nextDouble();
  }

  /** For Collections.shuffle(list). */
  public static void shuffle(List<?> list) {
    Collections.shuffle(list, SEEDS);
  }

  /** For Thread.sleep. The virtual clock stands still while the system's own thread is in Java. */
  public static void sleep(long milliseconds) throws InterruptedException {
    if (Suspensions.sleep(milliseconds)) {
      return;
    }
    Perception.pause(milliseconds);
    if (milliseconds <= 0 || !Engine.hasVirtualClock() && !Engine.isCalling()) {
      Thread.sleep(milliseconds);
    } else if (!Engine.isCalling()) {
      Activity.sleep(milliseconds);
    } else if (!Engine.hasVirtualClock()) {
      sleepUnlessInterrupted(milliseconds);
    }
    stayIfClosed();
  }

  /** The system cannot act on Ctrl-C while its own thread sleeps, so that cuts the sleep short. */
  private static void sleepUnlessInterrupted(long milliseconds) throws InterruptedException {
    for (long left = milliseconds; left > 0; left -= SLICE) {
      if (left < milliseconds && Literal.LTrue.equals(Engine.ask("is_interrupted"))) {
        return;
      }
      Thread.sleep(Math.min(left, SLICE));
    }
  }

  /** For TimeUnit.sleep. */
  public static void sleep(TimeUnit unit, long amount) throws InterruptedException {
    sleep(Math.max(unit.toMillis(amount), 0));
  }

  /** For System.exit. It ends the run in good order, and does not return. */
  public static void exit(int status) {
    Services.stop(0, status);
    if (Engine.isCalling() || Thread.currentThread() instanceof Coroutine) {
      throw new Exit(status);
    }
    stay();
  }

  /** For Toolkit.getScreenSize, with no display. */
  public static Dimension getScreenSize(Toolkit toolkit) {
    return new Dimension(1920, 1080);
  }

  /** A thread that outlives its run goes no further, and is not troubled with an exception. */
  private static void stayIfClosed() {
    if (Engine.isClosed()) {
      stay();
    }
  }

  private static void stay() {
    while (true) {
      LockSupport.park();
      Thread.interrupted();
    }
  }

  /** Unwinds the code that called System.exit. */
  static final class Exit extends Error {
    Exit(int status) {
      super("System.exit(" + status + ") was called");
    }

    @Override
    public String toString() {
      return getMessage();
    }
  }
}
