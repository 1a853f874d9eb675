package jason.asSyntax;

import conatus.syntax.Parser;
import java.util.Objects;

/** A string. */
public final class StringTermImpl extends DefaultTerm implements StringTerm {
  private final String text;

  public StringTermImpl() {
    this("");
  }

  public StringTermImpl(String text) {
    this.text = text;
  }

  public StringTermImpl(StringTermImpl other) {
    this(other.text);
  }

  public static StringTerm parseString(String quoted) {
    return Parser.readLeniently(quoted, "a string", parser -> parser.formula(StringTerm.class));
  }

  @Override
  public String getString() {
    return text;
  }

  @Override
  public int length() {
    return text != null ? text.length() : 0;
  }

  @Override
  public StringTerm clone() {
    return this;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof StringTerm string && Objects.equals(text, string.getString());
  }

  @Override
  public int hashCode() {
    return calcHashCode();
  }

  @Override
  protected int calcHashCode() {
    return Objects.hashCode(text);
  }

  @Override
  public String toString() {
    return "\"" + text + "\"";
  }
}
