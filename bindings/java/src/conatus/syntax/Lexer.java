package conatus.syntax;

import jason.asSyntax.parser.ParseException;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Set;

/** Cuts AgentSpeak into tokens, one at a time. */
public final class Lexer {
  /** A keyword is a symbol. */
  enum Kind { NUMBER, STRING, ATOM, VARIABLE, SYMBOL, END }

  private static final Set<String> KEYWORDS =
      Set.of("if", "elif", "else", "for", "while", "not", "div", "mod");
  // The longer ones come first.
  private static final String[] SYMBOLS = ("( ) , [ ] |&| ||| <- <: :- :: !! ** =.. == \\== <= >= "
      + "< > = + - * / ^ ! ? ~ @ & | : ; . { }").split(" ");

  private final String source;
  private int offset;
  private int start;
  private Kind kind;
  private String text;
  private double number;

  Lexer(String source) {
    this.source = source;
  }

  /** All that is left of a stream, without a byte order mark. */
  public static String textOf(Reader reader) {
    StringWriter all = new StringWriter();
    try {
      reader.transferTo(all);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return all.toString().replaceFirst("^\uFEFF", "");
  }

  /** Of the next token. A character that starts none is a symbol that no rule takes. */
  Kind kind() {
    if (kind == null) {
      read();
    }
    return kind;
  }

  boolean isAt(String symbol) {
    return kind() == Kind.SYMBOL && text.equals(symbol);
  }

  boolean skip(String symbol) {
    boolean isThere = isAt(symbol);
    kind = isThere ? null : kind;
    return isThere;
  }

  /** A string comes without its quotes and escapes. */
  String take() {
    kind();
    kind = null;
    return text;
  }

  double takeNumber() {
    take();
    return number;
  }

  /** The place of the next token, for {@link #goBackTo}. */
  int mark() {
    kind();
    return start;
  }

  void goBackTo(int mark) {
    offset = mark;
    kind = null;
  }

  ParseException refusal(String expected) {
    String found = kind() == Kind.END ? "the end" : "'" + source.substring(start, offset) + "'";
    long line = 1 + source.substring(0, start).chars().filter(each -> each == '\n').count();
    int column = start - source.lastIndexOf('\n', start - 1);
    return new ParseException("expected " + expected + ", but found " + found + " at line " + line
        + ", column " + column);
  }

  private char at(int index) {
    return index < source.length() ? source.charAt(index) : '\0';
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }

  private static boolean isInWord(char character) {
    return character == '_' || Character.isLetterOrDigit(character);
  }

  private void read() {
    skipSpace();
    start = offset;
    char first = at(offset);
    if (offset >= source.length()) {
      kind = Kind.END;
    } else if (isDigit(first) || first == '.' && isDigit(at(offset + 1))) {
      readNumber();
    } else if (isInWord(first) || first == '.' && isInWord(at(offset + 1))) {
      readName(first == '_' || Character.isUpperCase(first));
    } else if (!readQuoted()) {
      readSymbol();
    }
  }

  private void skipSpace() {
    while (true) {
      char first = at(offset);
      if (first != '\0' && first <= ' ') {
        offset++;
      } else if (first == '/' && at(offset + 1) == '/') {
        offset = source.indexOf('\n', offset) + 1;
        offset = offset > 0 ? offset : source.length();
      } else if (first == '/' && at(offset + 1) == '*' && source.indexOf("*/", offset + 2) > 0) {
        offset = source.indexOf("*/", offset + 2) + 2;
      } else {
        return;
      }
    }
  }

  private void readNumber() {
    kind = Kind.NUMBER;
    for (number = 0; isDigit(at(offset)); offset++) {
      number = 10 * number + (at(offset) - '0');
    }
    int endOfWhole = offset;
    if (at(offset) == '.' && isDigit(at(offset + 1))) {
      skipDigitsFrom(offset + 1);
    }
    int exponent = offset + (at(offset + 1) == '+' || at(offset + 1) == '-' ? 2 : 1);
    if ((at(offset) == 'e' || at(offset) == 'E') && isDigit(at(exponent))) {
      skipDigitsFrom(exponent);
    }
    // Most are short and whole, and the sum above is then exact.
    if (offset != endOfWhole || offset - start > 15) {
      number = Double.parseDouble(source.substring(start, offset));
    }
  }

  private void skipDigitsFrom(int first) {
    offset = first;
    while (isDigit(at(offset))) {
      offset++;
    }
  }

  private void readName(boolean isVariable) {
    while (isInWord(at(offset)) || !isVariable && at(offset) == '.' && isInWord(at(offset + 1))) {
      offset++;
    }
    text = source.substring(start, offset);
    kind = isVariable ? Kind.VARIABLE : KEYWORDS.contains(text) ? Kind.SYMBOL : Kind.ATOM;
  }

  /** The forms that start with # are conatus's own, and can spell any text. */
  private boolean readQuoted() {
    boolean isExact = at(offset) == '#';
    int index = offset + (isExact ? 1 : 0);
    char quote = at(index++);
    if (quote != '"' && quote != '\'') {
      return false;
    }
    StringBuilder content = new StringBuilder();
    for (; at(index) != quote; index++) {
      if (index >= source.length()) {
        return false;
      }
      if (at(index) != '\\' || quote == '\'' && !isExact) {
        content.append(at(index));
      } else if (isExact && at(index + 1) == 'x') {
        content.append((char) (16 * Character.digit(at(index + 2), 16)
            + Character.digit(at(index + 3), 16)));
        index += 3;
      } else {
        char escaped = at(++index);
        boolean keepsBackslash = !isExact && escaped != 'n' && escaped != '"';
        content.append(keepsBackslash ? "\\" : "").append(escaped == 'n' ? '\n' : escaped);
      }
    }
    offset = index + 1;
    kind = quote == '"' ? Kind.STRING : Kind.ATOM;
    text = kind == Kind.ATOM && !isExact ? "'" + content + "'" : content.toString();
    return true;
  }

  private void readSymbol() {
    kind = Kind.SYMBOL;
    char first = at(offset);
    for (String symbol : SYMBOLS) {
      if (symbol.charAt(0) == first && source.startsWith(symbol, offset)) {
        text = symbol;
        offset += symbol.length();
        return;
      }
    }
    text = source.substring(start, ++offset);
  }
}
