package jason.mas2j.parser;

/** Text is not a project file. */
public class ParseException extends Exception {
  public ParseException() {}

  public ParseException(String message) {
    super(message);
  }
}
