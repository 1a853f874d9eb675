package conatus.bridge;

import jason.asSyntax.Literal;
import jason.asSyntax.Term;
import java.nio.charset.StandardCharsets;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * The connection to the interpreter; bridge.cpp is the other half. Only the thread that runs the
 * system can reach it, and only while it is calling Java. Other threads queue their work.
 */
public final class Engine {
  private static final Queue<Runnable> QUEUE = new ConcurrentLinkedQueue<>();
  private static final AtomicBoolean HAS_ANNOUNCED = new AtomicBoolean();
  private static final ClassLoader LOADER = Engine.class.getClassLoader();

  private static volatile long bridge; // Zero before and after the run, and outside conatus.
  private static volatile boolean isClosed;
  private static volatile Thread caller;
  private static Manifest manifest = Manifest.NONE;
  private static boolean hasVirtualClock;
  private static boolean isTraced;
  private static byte[] longReply; // C++ reads it.

  private Engine() {}

  private static native byte[] request(long address, byte[] request);

  private static native void announce(long address);

  /** Has the system call {@link Dispatcher#takeNews} after its current round. */
  public static void announce() {
    if (!HAS_ANNOUNCED.getAndSet(true)) {
      synchronized (Engine.class) {
        if (isOpen()) {
          announce(bridge);
        }
      }
    }
  }

  /** C++ calls this, receive and describe. */
  static void connect(long address) {
    bridge = address;
  }

  /** Gives the reply's size. It replaces the message if it fits, and is otherwise in longReply. */
  static int receive(byte[] message) {
    Wire reply = replyTo(message);
    longReply = reply.size() > message.length ? reply.written() : null;
    return reply.size();
  }

  private static Wire replyTo(byte[] message) {
    Thread thread = Thread.currentThread();
    boolean isOutermost = caller == null;
    ClassLoader usual = thread.getContextClassLoader();
    // New threads inherit it, which is how they are known to be the project's.
    thread.setContextClassLoader(LOADER);
    caller = thread;
    try {
      Term reply = Dispatcher.dispatch((Literal) Wire.read(message));
      if (isOutermost && hasVirtualClock && manifest.hasThreads()) {
        Activity.awaitRest();
      }
      return Wire.writeInto(message, reply);
    } catch (Throwable e) {
      return Wire.writeErrorInto(message, Failure.describe(e));
    } finally {
      caller = isOutermost ? null : thread;
      thread.setContextClassLoader(usual);
    }
  }

  /** On any thread. */
  static byte[] describe(int object) {
    String text;
    try {
      text = String.valueOf(Handles.find(object).toString());
    } catch (RuntimeException e) {
      text = "<object>";
    }
    return text.getBytes(StandardCharsets.UTF_8);
  }

  static void open(Manifest described, boolean isVirtual, boolean wantsTrace) {
    manifest = described;
    hasVirtualClock = isVirtual;
    isTraced = wantsTrace;
  }

  static synchronized void close() {
    bridge = 0;
    isClosed = true;
  }

  public static boolean isOpen() {
    return bridge != 0;
  }

  static boolean isClosed() {
    return isClosed;
  }

  public static boolean isTraced() {
    return isTraced;
  }

  static boolean hasVirtualClock() {
    return hasVirtualClock;
  }

  static Manifest manifest() {
    return manifest;
  }

  /** The thread that runs the system, while it is in Java. Otherwise null. */
  static Thread caller() {
    return caller;
  }

  static boolean isCalling() {
    return caller == Thread.currentThread();
  }

  /**
   * Sends one of the requests in requests.cpp, and waits for the answer. Throws
   * IllegalStateException if it is refused.
   */
  public static Term ask(String name, Object... fields) {
    byte[] request = Wire.write(Records.record(name, fields));
    return Wire.read(isCalling() ? request(bridge, request) : onSystemThread(
        () -> request(bridge, request)));
  }

  /** The same, but another thread does not wait. */
  public static void tell(String name, Object... fields) {
    byte[] request = Wire.write(Records.record(name, fields));
    if (isCalling()) {
      Wire.read(request(bridge, request));
    } else {
      later(() -> Wire.read(request(bridge, request)));
    }
  }

  /** Runs the work where it can reach the system, and waits for that. */
  static <T> T onSystemThread(Supplier<T> work) {
    if (isCalling()) {
      return work.get();
    }
    if (!isOpen() && !isClosed) {
      throw new IllegalStateException("this needs a system that is running in conatus");
    }
    CompletableFuture<T> result = new CompletableFuture<>();
    Activity.whileAsking(() -> {
      later(() -> result.completeAsync(work, Runnable::run));
      result.exceptionally(failure -> null).join();
    });
    try {
      return result.join();
    } catch (CompletionException e) {
      throw new IllegalStateException(e.getCause().getMessage(), e.getCause());
    }
  }

  /** Runs the work between rounds, on the thread that runs the system. */
  public static void later(Runnable work) {
    if (isOpen()) {
      QUEUE.add(work);
      announce();
      Activity.signal();
    }
  }

  static boolean hasQueuedWork() {
    return !QUEUE.isEmpty();
  }

  static void expectMoreNews() {
    HAS_ANNOUNCED.set(false);
  }

  /** Only what is there now, so that a busy thread cannot hold up the agents. */
  static void runQueuedWork() {
    for (int left = QUEUE.size(); left > 0 && !QUEUE.isEmpty(); left--) {
      try {
        QUEUE.remove().run();
      } catch (RuntimeException e) {
        tell("warn", Failure.describe(e));
      }
    }
  }
}
