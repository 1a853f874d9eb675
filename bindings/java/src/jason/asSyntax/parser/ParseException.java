package jason.asSyntax.parser;

/** Text is not the AgentSpeak that was wanted. */
public class ParseException extends Exception {
  public ParseException() {}

  public ParseException(String message) {
    super(message);
  }
}
