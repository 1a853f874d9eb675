package conatus.bridge;

import java.awt.Component;
import java.awt.GraphicsEnvironment;
import java.awt.Window;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/** Looks every few milliseconds for what the project's threads have done without saying so. */
final class Watcher extends Thread {
  private static final long PERIOD_NANOSECONDS = 5_000_000;
  private static final int PERIODS_BETWEEN_POLLS = 10;
  // A thread that has just been given work still shows as waiting.
  private static final long QUIET_NANOSECONDS = 200_000_000;

  private static volatile boolean isAwaited; // The system has nothing to do but wait for Java.
  private static volatile long quietSince;
  private static volatile boolean hasBeenQuiet;

  private Watcher() {
    super("watcher");
    setDaemon(true);
  }

  static void begin() {
    new Watcher().start();
  }

  /** For a system whose agents are all asleep. Gives whether Java may yet wake one. */
  static boolean expectsNews() {
    boolean wasQuiet = hasBeenQuiet;
    hasBeenQuiet = false;
    quietSince = System.nanoTime();
    isAwaited = Activity.hasWork() || isBusy() || !wasQuiet && hasWaitingThreads();
    return isAwaited;
  }

  private static boolean hasWaitingThreads() {
    return Activity.ownThreads().stream().anyMatch(each -> !Activity.isAsleep(each));
  }

  private static boolean isPolling() {
    return Perception.isComputed() && !Engine.hasVirtualClock();
  }

  private static boolean isBusy() {
    if (Activity.hasWork() || isPolling() && Engine.manifest().sensesOutside()) {
      return true;
    }
    boolean hasWindows = false;
    for (Thread each : Activity.ownThreads()) {
      if (each.getState() != State.WAITING && !Activity.isAsleep(each)) {
        return true;
      }
      hasWindows |= each.getName().startsWith("AWT-EventQueue");
    }
    return Perception.hasRefills() || hasWindows && Windows.areShowing();
  }

  @Override
  public void run() {
    for (long periods = 1; Engine.isOpen(); periods++) {
      LockSupport.parkNanos(PERIOD_NANOSECONDS);
      Perception.endIdleRefills();
      if (isAwaited) {
        lookForEnd();
      }
      if (periods % PERIODS_BETWEEN_POLLS == 0 && (isPolling() || GridTrace.isShown())) {
        Engine.announce();
      }
    }
  }

  private static void lookForEnd() {
    if (isBusy()) {
      quietSince = System.nanoTime();
    } else if (!hasWaitingThreads() || System.nanoTime() - quietSince > QUIET_NANOSECONDS) {
      hasBeenQuiet = true;
      isAwaited = false;
      Engine.announce();
    }
  }

  /** Apart, so that a project with no windows never loads AWT. */
  private static final class Windows {
    static boolean areShowing() {
      return !GraphicsEnvironment.isHeadless()
          && Arrays.stream(Window.getWindows()).anyMatch(Component::isShowing);
    }
  }
}
