package conatus.bridge;

import conatus.artifacts.Coroutine;
import jason.asSyntax.Literal;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * What the project's threads are doing. On the virtual clock the system waits here until they have
 * all come to rest, and wakes one sleeper at a time, so that a run can be repeated.
 */
public final class Activity {
  private static final Object LOCK = new Object();
  private static final long POLL_MILLISECONDS = 2;
  // How long the system waits for a thread of the user's own, which may be reading from a socket.
  private static final long PATIENCE_NANOSECONDS = 1_000_000_000;
  private static final long REAL_PATIENCE_NANOSECONDS = 50_000_000;

  private static final Set<Thread> WORKING = new HashSet<>(); // Workers that have an action.
  private static final Set<Thread> ASLEEP = ConcurrentHashMap.newKeySet(); // On the virtual clock.
  // Those that are waiting for the system, or have been woken by it. They show as waiting.
  private static final Set<Thread> DUE = ConcurrentHashMap.newKeySet();
  private static final Set<Thread> GIVEN_UP = Collections.newSetFromMap(new WeakHashMap<>());
  private static int expectedWorkers;
  private static volatile boolean isAwaited;

  private Activity() {}

  /** An action has been handed to a pool that has a thread for it. */
  static void expectWorker() {
    synchronized (LOCK) {
      expectedWorkers++;
    }
  }

  static void beginWork() {
    synchronized (LOCK) {
      expectedWorkers--;
      WORKING.add(Thread.currentThread());
    }
  }

  static void endWork() {
    synchronized (LOCK) {
      WORKING.remove(Thread.currentThread());
      LOCK.notifyAll();
    }
  }

  /** There is queued work, which a thread may be waiting for. */
  static void signal() {
    if (isAwaited) {
      synchronized (LOCK) {
        LOCK.notifyAll();
      }
    }
  }

  static void whileAsking(Runnable ask) {
    DUE.add(Thread.currentThread());
    ask.run();
    DUE.remove(Thread.currentThread());
  }

  static boolean isAsleep(Thread thread) {
    return ASLEEP.contains(thread);
  }

  /** Those that its code has started, or has had Java's libraries start. */
  static List<Thread> ownThreads() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread[] all = new Thread[2 * root.activeCount() + 16];
    List<Thread> own = new ArrayList<>();
    for (Thread each : Arrays.copyOf(all, root.enumerate(all))) {
      if (each.getContextClassLoader() == Activity.class.getClassLoader()
          && each != Engine.caller()
          && !(each instanceof Workers.Worker || each instanceof Watcher
              || Coroutine.takesTurns(each))) {
        own.add(each);
      }
    }
    return own;
  }

  /** Whether an action is under way, other than one that is waiting for the virtual clock. */
  static boolean hasWork() {
    synchronized (LOCK) {
      return expectedWorkers > 0 || !ASLEEP.containsAll(WORKING);
    }
  }

  /** On the virtual clock. */
  static void sleep(long milliseconds) throws InterruptedException {
    Thread thread = Thread.currentThread();
    CountDownLatch alarm = new CountDownLatch(1);
    Runnable ring = () -> {
      synchronized (alarm) {
        if (alarm.getCount() > 0) {
          DUE.add(thread);
          ASLEEP.remove(thread);
          alarm.countDown();
        }
      }
    };
    synchronized (LOCK) {
      Timers.after(milliseconds, ring);
      ASLEEP.add(thread);
      GIVEN_UP.remove(thread);
      LOCK.notifyAll();
    }
    try {
      // If the system is waiting for this thread, as for a lock that it holds, time cannot pass.
      for (int stalls = 0; stalls < 2 && !alarm.await(10, TimeUnit.MILLISECONDS);) {
        Thread system = Engine.caller();
        boolean isStalled = system != null && !isAwaited && isStopped(system);
        stalls = isStalled || Engine.isClosed() ? stalls + 1 : 0;
      }
    } finally {
      synchronized (alarm) {
        alarm.countDown();
        ASLEEP.remove(thread);
        DUE.remove(thread);
      }
    }
  }

  /** On the system's thread. It serves what the others ask meanwhile. */
  static void awaitRest() throws InterruptedException {
    long deadline = System.nanoTime() + PATIENCE_NANOSECONDS;
    for (int polls = 0; Engine.isOpen(); polls++) {
      Engine.runQueuedWork();
      synchronized (LOCK) {
        isAwaited = true;
        try {
          if (!Engine.hasQueuedWork() && isAtRest(polls > 1, System.nanoTime() > deadline)
              && !Engine.hasQueuedWork()) {
            return;
          }
          if (!Engine.hasQueuedWork()) {
            LOCK.wait(POLL_MILLISECONDS);
          }
        } finally {
          isAwaited = false;
        }
      }
      if (polls > 1 && Literal.LTrue.equals(Engine.ask("is_interrupted"))) {
        return;
      }
    }
  }

  /** A worker that has only just stopped is usually about to go on, so it is given a moment. */
  private static boolean isAtRest(boolean hasWaited, boolean isOverdue) {
    boolean isAtRest = expectedWorkers == 0;
    for (Thread each : WORKING) {
      isAtRest = isAtRest && (ASLEEP.contains(each) || hasWaited && isWaitingForOthers(each));
    }
    for (Thread each : isAtRest ? ownThreads() : List.<Thread>of()) {
      if (!ASLEEP.contains(each) && !GIVEN_UP.contains(each) && !isWaitingForOthers(each)
          && (each.getState() != Thread.State.TIMED_WAITING || DUE.contains(each))) {
        isAtRest = isOverdue && GIVEN_UP.add(each) && isAtRest;
      }
    }
    return isAtRest;
  }

  /** How long the system waits for an operation that is blocked, in nanoseconds. */
  public static long patience() {
    return Engine.hasVirtualClock() ? PATIENCE_NANOSECONDS : REAL_PATIENCE_NANOSECONDS;
  }

  /** Whether it waits for another of the project's threads, or for something outside. */
  public static boolean isBlocked(Thread thread) {
    if (!Engine.manifest().hasThreads() || DUE.contains(thread)) {
      return false;
    }
    return thread.getState() != Thread.State.RUNNABLE
        || ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId()).isInNative();
  }

  private static boolean isStopped(Thread thread) {
    return thread.getState() == Thread.State.BLOCKED || thread.getState() == Thread.State.WAITING;
  }

  private static boolean isWaitingForOthers(Thread thread) {
    if (thread.getState() != Thread.State.BLOCKED) {
      return thread.getState() == Thread.State.WAITING && !DUE.contains(thread);
    }
    // It still shows as blocked for a moment after the lock has been given up.
    ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId());
    return info != null && info.getLockOwnerId() >= 0
        && info.getLockOwnerId() != Thread.currentThread().getId();
  }
}
