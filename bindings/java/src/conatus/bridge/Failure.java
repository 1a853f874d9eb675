package conatus.bridge;

import jason.JasonException;
import jason.asSemantics.ActionExec;
import jason.asSyntax.Literal;
import jason.asSyntax.Term;
import java.lang.reflect.InvocationTargetException;
import java.util.List;

/**
 * Why a goal fails.
 *
 * @param message for the terminal, if no plan handles it
 * @param annotations for a failure plan
 */
public record Failure(String message, List<Term> annotations) {
  private static final List<String> NOT_THE_USERS =
      List.of("java.", "javax.", "jdk.", "sun.", "conatus.", "jason.", "cartago.");

  static Failure of(String error, String message, String errorMessage) {
    return new Failure(message, JasonException.createBasicErrorAnnots(error, errorMessage));
  }

  public static Failure inAction(String name, Throwable thrown) {
    String message = name + ": " + describe(thrown);
    return thrown instanceof JasonException meant ? new Failure(message, meant.getErrorTerms())
        : of("unknown", message, describe(thrown));
  }

  public static Failure inEnvironment(Literal action, Throwable thrown) {
    return of("action_failed", "the action " + action + " threw " + describe(thrown),
        describe(thrown));
  }

  public static Failure ofAction(ActionExec action) {
    String reason = action.getFailureMsg() != null ? action.getFailureMsg() : "";
    String message = "the action " + action.getActionTerm() + " failed";
    Failure failure =
        of("action_failed", message + (reason.isEmpty() ? "" : ": " + reason), reason);
    failure.annotations.add(action.getFailureReason());
    return failure;
  }

  public static Failure ofSuspended(List<Term> annotations) {
    return new Failure("the Java action that it was waiting for has failed",
        annotations != null ? annotations : List.of());
  }

  /** Such as "java.lang.ArithmeticException: / by zero, at Till.java:12". */
  public static String describe(Throwable thrown) {
    boolean isWrapper = thrown instanceof InvocationTargetException
        || thrown instanceof ExceptionInInitializerError || thrown instanceof Context;
    if (isWrapper && thrown.getCause() != null) {
      return (thrown instanceof Context ? thrown.getMessage() + ": " : "")
          + describe(thrown.getCause());
    }
    boolean isPlain = thrown instanceof JasonException && thrown.getMessage() != null;
    return (isPlain ? thrown.getMessage() : thrown.toString().strip()) + placeOf(thrown);
  }

  /** The user's innermost line, after ", at ". Empty if there is none. */
  static String placeOf(Throwable thrown) {
    for (StackTraceElement frame : thrown.getStackTrace()) {
      String owner = frame.getClassName();
      boolean isUsers = owner.startsWith("jason.stdlib.")
          || NOT_THE_USERS.stream().noneMatch(owner::startsWith);
      if (isUsers && frame.getLineNumber() > 0) {
        return ", at " + frame.getFileName() + ":" + frame.getLineNumber();
      }
    }
    return "";
  }

  /** Says what was being done when its cause was thrown. */
  static final class Context extends Exception {
    Context(String doing, Throwable cause) {
      super(doing, cause);
    }
  }
}
