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
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Terms as bytes, for C++. A count is four bytes and a text is a count and UTF-8. By its tag, a
 * term is N: a double; S: a string; V: a variable's name; C: source; O: an object's number; F: a
 * name and counted arguments; D: the same, then a namespace, a byte for negation, and counted
 * annotations; L: counted items; T: the same and a tail. E, with a text, stands for an error.
 */
public final class Wire {
  private ByteBuffer bytes;

  private Wire(ByteBuffer bytes) {
    this.bytes = bytes.order(ByteOrder.nativeOrder());
  }

  public static byte[] write(Term term) {
    return new Wire(ByteBuffer.allocate(128)).put(term).written();
  }

  public static byte[] writeError(String message) {
    return new Wire(ByteBuffer.allocate(128)).tag('E').text(message).written();
  }

  /** Throws IllegalStateException for an error. */
  public static Term read(byte[] bytes) {
    return new Wire(ByteBuffer.wrap(bytes)).take();
  }

  private byte[] written() {
    return Arrays.copyOf(bytes.array(), bytes.position());
  }

  private ByteBuffer room(int size) {
    if (bytes.remaining() < size) {
      bytes = ByteBuffer.allocate(2 * (bytes.position() + size)).order(bytes.order())
          .put(bytes.flip());
    }
    return bytes;
  }

  private Wire tag(int tag) {
    room(1).put((byte) tag);
    return this;
  }

  private Wire text(String text) {
    byte[] encoded = String.valueOf(text).getBytes(StandardCharsets.UTF_8);
    room(4 + encoded.length).putInt(encoded.length).put(encoded);
    return this;
  }

  private Wire putAll(List<Term> terms) {
    room(4).putInt(terms != null ? terms.size() : 0);
    if (terms != null) {
      for (Term each : terms) {
        put(each);
      }
    }
    return this;
  }

  private Wire put(Term term) {
    if (term instanceof NumberTermImpl number) {
      tag('N').room(8).putDouble(number.solve());
      return this;
    }
    if (term instanceof StringTerm string) {
      return tag('S').text(string.getString());
    }
    if (term instanceof ListTermImpl list) {
      VarTerm tail = list.getTail();
      return tail == null ? tag('L').putAll(list) : tag('T').putAll(list).put(tail);
    }
    if (term instanceof Literal literal) {
      return putLiteral(literal);
    }
    tag('O').room(4).putInt(Handles.lend(Objects.requireNonNull(term, "a term is null")));
    return this;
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

  private String takeText() {
    int size = bytes.getInt();
    int start = bytes.position();
    bytes.position(start + size);
    return new String(bytes.array(), start, size, StandardCharsets.UTF_8);
  }

  private List<Term> takeAll() {
    int count = bytes.getInt();
    List<Term> terms = new ArrayList<>(count);
    while (terms.size() < count) {
      terms.add(take());
    }
    return terms;
  }

  private Term take() {
    return switch (bytes.get()) {
      case 'N' -> new NumberTermImpl(bytes.getDouble());
      case 'S' -> new StringTermImpl(takeText());
      case 'V' -> ASSyntax.createVar(takeText());
      case 'C' -> parse(takeText());
      case 'O' -> Handles.find(bytes.getInt());
      case 'F' -> takeStructure(takeText(), takeAll());
      case 'D' -> takeDecorated(takeText(), takeAll());
      case 'L' -> ListTermImpl.of(takeAll(), null);
      case 'T' -> ListTermImpl.of(takeAll(), take());
      default -> throw new IllegalStateException(takeText());
    };
  }

  private static Term takeStructure(String name, List<Term> arguments) {
    if (name.indexOf('.') >= 0 && name.charAt(0) != '\'' && !arguments.isEmpty()) {
      return new InternalActionLiteral(name).setTerms(arguments);
    }
    return arguments.isEmpty() ? new Atom(name) : new LiteralImpl(name).setTerms(arguments);
  }

  private Term takeDecorated(String name, List<Term> arguments) {
    String namespace = takeText();
    return new LiteralImpl(namespace.equals("default") ? Literal.DefaultNS : new Atom(namespace),
        bytes.get() == 0, name).addTerms(arguments).setAnnots(ListTermImpl.of(takeAll(), null));
  }

  static Term parse(String source) {
    try {
      return ASSyntax.parseTerm(source);
    } catch (ParseException e) {
      throw new IllegalStateException("Java cannot be given " + source + ": " + e.getMessage(), e);
    }
  }
}
