package conatus.bridge;

import jason.asSyntax.Literal;
import jason.asSyntax.Term;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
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
  // Not volatile, since it is set at each call. Other threads can do with an old value.
  private static Thread caller;
  private static ByteBuffer shared = ByteBuffer.allocate(0); // C++ owns the memory.
  private static Manifest manifest = Manifest.NONE;
  private static boolean hasVirtualClock;
  private static boolean isTraced;

  private Engine() {}

  /** Gives at least that many bytes, or null. */
  private static native ByteBuffer sharedMemory(long address, int size);

  private static native int request(long address, int size);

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

  /** C++ calls this, the two that receive, and describe. */
  static void connect(long address) {
    bridge = address;
  }

  /** A message is in the shared memory, and its reply replaces it. These give the reply's size. */
  static int receive(int size) {
    return serve(size, false);
  }

  static int receiveCall(int size) {
    return serve(size, true);
  }

  private static int serve(int size, boolean isCall) {
    Thread thread = Thread.currentThread();
    boolean isOutermost = caller == null;
    ClassLoader usual = thread.getContextClassLoader();
    // New threads inherit it, which is how they are known to be the project's.
    thread.setContextClassLoader(LOADER);
    caller = thread;
    try {
      Wire message = fetch(size);
      Wire reply = isCall ? ActionCall.reply(message)
          : new Wire().put(Dispatcher.dispatch((Literal) message.take()));
      if (isOutermost && hasVirtualClock && manifest.hasThreads()) {
        Activity.awaitRest();
      }
      return share(reply);
    } catch (Throwable e) {
      return share(new Wire().error(Failure.describe(e)));
    } finally {
      caller = isOutermost ? null : thread;
      thread.setContextClassLoader(usual);
    }
  }

  private static ByteBuffer room(int size) {
    if (size > shared.capacity()) {
      shared = Objects.requireNonNull(sharedMemory(bridge, size), "a term is too large to pass on");
    }
    return shared;
  }

  private static Wire fetch(int size) {
    byte[] bytes = new byte[size];
    room(size).get(0, bytes);
    return new Wire(bytes);
  }

  private static int share(Wire message) {
    message.copyTo(room(message.size()));
    return message.size();
  }

  private static Term send(Wire request) {
    return fetch(request(bridge, share(request))).take();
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

  public static boolean isCalling() {
    return caller == Thread.currentThread();
  }

  /**
   * Sends one of the requests in requests.cpp, and waits for the answer. Throws
   * IllegalStateException if it is refused.
   */
  public static Term ask(String name, Object... fields) {
    Wire request = requestOf(name, fields);
    return isCalling() ? send(request) : onSystemThread(() -> send(request));
  }

  /** The same, but another thread does not wait. */
  public static void tell(String name, Object... fields) {
    Wire request = requestOf(name, fields);
    if (isCalling()) {
      send(request);
    } else {
      later(() -> send(request));
    }
  }

  private static Wire requestOf(String name, Object[] fields) {
    return new Wire().put(Records.record(name, fields));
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
  public static void runQueuedWork() {
    for (int left = QUEUE.size(); left > 0 && !QUEUE.isEmpty(); left--) {
      try {
        QUEUE.remove().run();
      } catch (RuntimeException e) {
        tell("warn", Failure.describe(e));
      }
    }
  }
}
