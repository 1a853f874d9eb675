package conatus.bridge;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * What one thread has done to percepts and has not finished. Most environments clear their
 * percepts and add them all again, and no agent may look in between.
 */
final class Refill {
  // A pause that is shorter than this many milliseconds is taken to be in the middle of the work.
  private static final long SHORT_PAUSE = 100;
  private static final long LONG_PAUSE = 1000;

  private final Thread thread = Thread.currentThread();
  private final Map<PerceptList, List<Edit>> edits = new IdentityHashMap<>();
  private final List<PerceptList> inOrder = new ArrayList<>();
  private boolean hasEmptied;
  private boolean hasAddedSince;
  private long editsSeen;
  private long editsMade;
  private long seenAt = System.nanoTime();

  void add(PerceptList list, Edit edit) {
    if (!edits.containsKey(list)) {
      list.hold();
      edits.put(list, new ArrayList<>());
      inOrder.add(list);
    }
    edits.get(list).add(edit);
    editsMade++;
    boolean empties = edit.kind() == Edit.Kind.CLEAR || edit.kind() == Edit.Kind.SWEEP;
    hasEmptied |= empties;
    hasAddedSince = !empties && (hasAddedSince || edit.kind() == Edit.Kind.ADD);
  }

  /** Whether it has cleared this list and added to it, so that another clearing starts afresh. */
  boolean hasRefilled(PerceptList list) {
    List<Edit> made = edits.getOrDefault(list, List.of());
    return made.size() > 1 && made.get(0).kind() == Edit.Kind.CLEAR;
  }

  List<PerceptList> lists() {
    return List.copyOf(inOrder);
  }

  void show(PerceptList list) {
    inOrder.removeIf(each -> each == list);
    list.release(edits.remove(list));
  }

  /** Whether a pause of that many milliseconds means that the thread has finished. */
  boolean isEndedBy(long pause) {
    return pause >= (!hasEmptied ? 0 : isAction() && !hasAddedSince ? LONG_PAUSE : SHORT_PAUSE);
  }

  private boolean isAction() {
    return thread instanceof Workers.Worker;
  }

  /** One that is reading from a socket shows as running, too. */
  private boolean isInNativeCode() {
    ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId());
    return info != null && info.isInNative();
  }

  /** For a thread that has not said so. It is asked every few milliseconds. */
  boolean isIdle() {
    if (editsSeen != editsMade) {
      editsSeen = editsMade;
      seenAt = System.nanoTime();
    }
    long pause = (System.nanoTime() - seenAt) / 1_000_000;
    return switch (thread.getState()) {
      case TERMINATED -> true;
      case WAITING, TIMED_WAITING -> !Activity.isAsleep(thread) && isEndedBy(pause);
      case BLOCKED -> pause >= (hasEmptied ? LONG_PAUSE : SHORT_PAUSE);
      // An action that is computing will return. Another thread may be spinning for ever.
      default -> pause >= SHORT_PAUSE && (!hasEmptied || isInNativeCode() && isEndedBy(pause)
          || !isAction() && pause >= LONG_PAUSE);
    };
  }
}
