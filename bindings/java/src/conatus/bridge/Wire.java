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
import java.nio.ByteBuffer;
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
  private static final int SMALL = 160;
  // The names that were read last, by their hash. A race between threads only costs a copy.
  private static final String[] NAMES = new String[1024];

  // A ByteBuffer would be several times slower until the JVM has warmed up.
  private byte[] bytes;
  private int position;

  /** To write. */
  Wire() {
    this(new byte[SMALL]);
  }

  /** To read. */
  Wire(byte[] bytes) {
    this.bytes = bytes;
  }

  public static byte[] write(Term term) {
    return new Wire().put(term).written();
  }

  public static byte[] writeError(String message) {
    return new Wire().error(message).written();
  }

  /** Throws IllegalStateException for an error. */
  public static Term read(byte[] bytes) {
    return new Wire(bytes).take();
  }

  private byte[] written() {
    return Arrays.copyOf(bytes, position);
  }

  int size() {
    return position;
  }

  void copyTo(ByteBuffer memory) {
    memory.put(0, bytes, 0, position);
  }

  /** Gives where they start. It may replace the array. */
  private int claim(int count) {
    if (bytes.length - position < count) {
      bytes = Arrays.copyOf(bytes, 2 * (position + count));
    }
    position += count;
    return position - count;
  }

  Wire tag(int tag) {
    int at = claim(1);
    bytes[at] = (byte) tag;
    return this;
  }

  Wire count(int count) {
    int at = claim(Integer.BYTES);
    bytes[at] = (byte) count;
    bytes[at + 1] = (byte) (count >> 8);
    bytes[at + 2] = (byte) (count >> 16);
    bytes[at + 3] = (byte) (count >> 24);
    return this;
  }

  Wire text(String given) {
    String text = String.valueOf(given);
    int start = position;
    int at = count(text.length()).claim(text.length());
    for (int index = 0; index < text.length(); index++) {
      char each = text.charAt(index);
      if (each > 0x7f) {
        position = start;
        return counted(text.getBytes(StandardCharsets.UTF_8));
      }
      bytes[at + index] = (byte) each;
    }
    return this;
  }

  private Wire counted(byte[] encoded) {
    int at = count(encoded.length).claim(encoded.length);
    System.arraycopy(encoded, 0, bytes, at, encoded.length);
    return this;
  }

  Wire error(String message) {
    return tag('E').text(message);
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

  Wire put(Term term) {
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
    boolean isPlain = literal.isPlain();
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

  int takeCount() {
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

  /** The same few come again and again, and a string that is kept also keeps its hash. */
  String takeName() {
    int size = takeCount();
    int start = position;
    int hash = 0;
    for (; position < start + size; position++) {
      hash = 31 * hash + bytes[position];
    }
    int slot = hash & NAMES.length - 1;
    String name = NAMES[slot];
    if (name == null || !spells(name, start)) {
      name = new String(bytes, start, size, StandardCharsets.UTF_8);
      NAMES[slot] = name;
    }
    return name;
  }

  /** Whether it is ASCII, and is what has been read since the start. */
  private boolean spells(String name, int start) {
    boolean isSame = name.length() == position - start;
    for (int index = 0; isSame && index < name.length(); index++) {
      isSame = name.charAt(index) == bytes[start + index];
    }
    return isSame;
  }

  List<Term> takeAll() {
    int count = takeCount();
    List<Term> terms = new ArrayList<>(count);
    while (terms.size() < count) {
      terms.add(take());
    }
    return terms;
  }

  Term take() {
    return switch (bytes[position++]) {
      case 'N' -> new NumberTermImpl(takeNumber());
      case 'S' -> new StringTermImpl(takeText());
      case 'V' -> ASSyntax.createVar(takeName());
      case 'C' -> parse(takeText());
      case 'O' -> Handles.find(takeCount());
      case 'F' -> takeStructure(takeName(), takeAll());
      case 'D' -> takeDecorated(takeName(), takeAll());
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
    String namespace = takeName();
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
