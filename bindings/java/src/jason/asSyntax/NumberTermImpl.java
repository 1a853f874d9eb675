package jason.asSyntax;

import conatus.bridge.Output;

/** A number. A whole one is written without a point. */
public final class NumberTermImpl extends DefaultTerm implements NumberTerm {
  private final double value;

  public NumberTermImpl() {
    this(0);
  }

  public NumberTermImpl(double value) {
    this.value = value;
  }

  public NumberTermImpl(NumberTermImpl other) {
    this(other.value);
  }

  /** It is zero, with a warning, if the text is no number. */
  public NumberTermImpl(String text) {
    double read = 0;
    try {
      read = Double.parseDouble(text);
    } catch (NumberFormatException e) {
      Output.warnAtCaller("cannot read " + text + " as a number, so it is 0");
    }
    value = read;
  }

  @Override
  public double solve() {
    return value;
  }

  @Override
  public NumberTerm clone() {
    return this;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof NumberTermImpl number
        && (value == number.value || Double.isNaN(value) && Double.isNaN(number.value));
  }

  @Override
  public int hashCode() {
    return calcHashCode();
  }

  @Override
  protected int calcHashCode() {
    return value == (int) value ? (int) value * 0x9E3779B1 : Double.hashCode(value);
  }

  @Override
  public String toString() {
    long whole = (long) value;
    return whole == value && whole != Long.MAX_VALUE ? Long.toString(whole) : "" + value;
  }
}
