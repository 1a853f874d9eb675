package conatus.bridge;

import conatus.syntax.Printer;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.Atom;
import jason.asSyntax.BinaryStructure;
import jason.asSyntax.InternalActionLiteral;
import jason.asSyntax.ListTermImpl;
import jason.asSyntax.Literal;
import jason.asSyntax.LiteralImpl;
import jason.asSyntax.NumberTermImpl;
import jason.asSyntax.StringTerm;
import jason.asSyntax.StringTermImpl;
import jason.asSyntax.Term;
import jason.asSyntax.VarTerm;
import jason.asSyntax.parser.ParseException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Terms as bytes, for C++. A count is four bytes, lowest first, and a text is a count and UTF-8. By
 * its tag, a term is N: a double; S: a string; V: a variable's name; C: source; O: an object's
 * number; F: a name and counted arguments; D: the same, then a namespace, a byte for negation, and
 * counted annotations; L: counted items; T: the same and a tail. E, with a text, stands for an
 * error.
 */
public final class Wire {
  private static final int SMALL = 128;

  // A ByteBuffer would be several times slower until the JVM has warmed up.
  private byte[] bytes;
  private int position;

  private Wire(byte[] bytes) {
    this.bytes = bytes;
  }

  public static byte[] write(Term term) {
    return writeInto(new byte[SMALL], term).written();
  }

  public static byte[] writeError(String message) {
    return writeErrorInto(new byte[SMALL], message).written();
  }

  /** These two go on in a larger array, if that one is too small. */
  static Wire writeInto(byte[] buffer, Term term) {
    return new Wire(buffer).put(term);
  }

  static Wire writeErrorInto(byte[] buffer, String message) {
    return new Wire(buffer).tag('E').text(message);
  }

  /** Throws IllegalStateException for an error. */
  public static Term read(byte[] bytes) {
    return new Wire(bytes).take();
  }

  int size() {
    return position;
  }

  byte[] written() {
    return Arrays.copyOf(bytes, position);
  }

  /** Gives where they start. It may replace the array. */
  private int claim(int count) {
    if (bytes.length - position < count) {
      bytes = Arrays.copyOf(bytes, 2 * (position + count));
    }
    position += count;
    return position - count;
  }

  private Wire tag(int tag) {
    int at = claim(1);
    bytes[at] = (byte) tag;
    return this;
  }

  private Wire count(int count) {
    int at = claim(Integer.BYTES);
    bytes[at] = (byte) count;
    bytes[at + 1] = (byte) (count >> 8);
    bytes[at + 2] = (byte) (count >> 16);
    bytes[at + 3] = (byte) (count >> 24);
    return this;
  }

  private Wire text(String text) {
    byte[] encoded = String.valueOf(text).getBytes(StandardCharsets.UTF_8);
    int at = count(encoded.length).claim(encoded.length);
    System.arraycopy(encoded, 0, bytes, at, encoded.length);
    return this;
  }

  private Wire putAll(List<Term> terms) {
    count(terms != null ? terms.size() : 0);
    if (terms != null) {
      for (Term each : terms) {
        put(each);
      }
    }
    return this;
  }

  private Wire put(Term term) {
    if (term instanceof NumberTermImpl number) {
      long bits = Double.doubleToRawLongBits(number.solve());
      return tag('N').count((int) bits).count((int) (bits >> 32));
    }
    if (term instanceof ListTermImpl list) {
      VarTerm tail = list.getTail();
      return tail == null ? tag('L').putAll(list) : tag('T').putAll(list).put(tail);
    }
    if (term instanceof Literal literal) {
      return putLiteral(literal);
    }
    if (term instanceof StringTerm string) {
      return tag('S').text(string.getString());
    }
    return tag('O').count(Handles.lend(Objects.requireNonNull(term, "a term is null")));
  }

  private Wire putLiteral(Literal literal) {
    boolean isPlain = !literal.negated() && literal.getAnnots() == null
        && literal.getNS().getFunctor().equals("default");
    if (literal.isVar() && isPlain) {
      return tag('V').text(literal.getFunctor());
    }
    if (literal.isVar() || literal.isInternalAction() || literal instanceof BinaryStructure
        || literal.getNS().isVar() || !isPlain && hasOpenAnnotations(literal)
        || Printer.isCode(literal)) {
      return tag('C').text(Printer.source(literal));
    }
    tag(isPlain ? 'F' : 'D').text(literal.getFunctor()).putAll(literal.getTerms());
    return isPlain ? this : text(literal.getNS().getFunctor()).tag(literal.negated() ? 1 : 0)
        .putAll(literal.getAnnots());
  }

  private static boolean hasOpenAnnotations(Literal literal) {
    return literal.getAnnots() != null && literal.getAnnots().getTail() != null;
  }

  private int takeCount() {
    position += Integer.BYTES;
    return bytes[position - 4] & 0xff | (bytes[position - 3] & 0xff) << 8
        | (bytes[position - 2] & 0xff) << 16 | bytes[position - 1] << 24;
  }

  private double takeNumber() {
    return Double.longBitsToDouble(Integer.toUnsignedLong(takeCount()) | (long) takeCount() << 32);
  }

  private String takeText() {
    int size = takeCount();
    position += size;
    return new String(bytes, position - size, size, StandardCharsets.UTF_8);
  }

  private List<Term> takeAll() {
    int count = takeCount();
    List<Term> terms = new ArrayList<>(count);
    while (terms.size() < count) {
      terms.add(take());
    }
    return terms;
  }

  private Term take() {
    return switch (bytes[position++]) {
      case 'N' -> new NumberTermImpl(takeNumber());
      case 'S' -> new StringTermImpl(takeText());
      case 'V' -> ASSyntax.createVar(takeText());
      case 'C' -> parse(takeText());
      case 'O' -> Handles.find(takeCount());
      case 'F' -> takeStructure(takeText(), takeAll());
      case 'D' -> takeDecorated(takeText(), takeAll());
      case 'L' -> ListTermImpl.of(takeAll(), null);
      case 'T' -> ListTermImpl.of(takeAll(), take());
      default -> throw new IllegalStateException(takeText());
    };
  }

  private static Term takeStructure(String name, List<Term> arguments) {
    if (arguments.isEmpty()) {
      return name.equals("true") ? Literal.LTrue
          : name.equals("false") ? Literal.LFalse : new Atom(name);
    }
    boolean isAction = name.indexOf('.') >= 0 && name.charAt(0) != '\'';
    return (isAction ? new InternalActionLiteral(name) : new LiteralImpl(name)).setTerms(arguments);
  }

  private Term takeDecorated(String name, List<Term> arguments) {
    String namespace = takeText();
    return new LiteralImpl(namespace.equals("default") ? Literal.DefaultNS : new Atom(namespace),
        bytes[position++] == 0, name).addTerms(arguments)
        .setAnnots(ListTermImpl.of(takeAll(), null));
  }

  static Term parse(String source) {
    try {
      return ASSyntax.parseTerm(source);
    } catch (ParseException e) {
      throw new IllegalStateException("Java cannot be given " + source + ": " + e.getMessage(), e);
    }
  }
}
