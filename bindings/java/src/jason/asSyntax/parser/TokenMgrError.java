package jason.asSyntax.parser;

/** Jason throws this for a stray character. Here that is a {@link ParseException} too. */
public class TokenMgrError extends Error {
  public TokenMgrError() {}

  public TokenMgrError(String message, int reason) {
    super(message);
  }
}
