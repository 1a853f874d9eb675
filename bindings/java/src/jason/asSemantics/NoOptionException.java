package jason.asSemantics;

import jason.JasonException;

/** From {@link Agent#selectOption}: none of the plans will do. */
public class NoOptionException extends JasonException {
  public NoOptionException() {}

  public NoOptionException(String message) {
    super(message);
  }
}
