package conatus.bridge;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** Sends System.out and the loggers where agents print, so that all of it keeps its order. */
public final class Output {
  private static final PrintStream STANDARD = System.out;
  private static final Handler HANDLER = new LogHandler();

  private Output() {}

  static void open() {
    System.setOut(new PrintStream(new Stream(), true, StandardCharsets.UTF_8));
    Logger root = Logger.getLogger("");
    for (Handler each : root.getHandlers()) {
      root.removeHandler(each);
    }
    root.addHandler(HANDLER);
  }

  static void close() {
    System.out.flush();
    System.setOut(STANDARD);
    Logger.getLogger("").removeHandler(HANDLER);
  }

  /** It has the agent's whole name, even if that has a dot. */
  public static Logger loggerOf(String agent) {
    Logger logger = Logger.getAnonymousLogger();
    logger.setFilter(entry -> {
      entry.setLoggerName(agent.replace('.', '\0'));
      return true;
    });
    return logger;
  }

  /** With the user's line. */
  public static void warnAtCaller(String message) {
    String whole = message + Failure.placeOf(new Throwable());
    if (Engine.isOpen()) {
      Engine.tell("warn", whole);
    } else {
      System.err.println("warning: " + whole);
    }
  }

  /** The code may go on to wait for an answer, on the thread that would otherwise flush. */
  private static void showAtOnce() {
    if (Engine.isCalling() && Engine.manifest().mayWait()) {
      Engine.tell("flush");
    }
  }

  private static final class Stream extends ByteArrayOutputStream {
    /** A PrintStream hands over whole characters, unless it is given single bytes. */
    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
      super.write(bytes, offset, length);
      flush();
    }

    @Override
    public synchronized void flush() {
      if (size() > 0) {
        Engine.tell("write", toString(StandardCharsets.UTF_8));
        reset();
        showAtOnce();
      }
    }
  }

  /** A line is named after the last part of its logger's name. */
  private static final class LogHandler extends Handler {
    private final SimpleFormatter formatter = new SimpleFormatter();

    @Override
    public void publish(LogRecord entry) {
      String name = Objects.toString(entry.getLoggerName(), "");
      Engine.tell("print", name.substring(name.lastIndexOf('.') + 1).replace('\0', '.'),
          formatter.formatMessage(entry)
              + (entry.getThrown() != null ? " " + Failure.describe(entry.getThrown()) : ""));
      showAtOnce();
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
