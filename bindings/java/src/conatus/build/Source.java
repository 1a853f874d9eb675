package conatus.build;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.SimpleJavaFileObject;

/** A source file, decoded as its author most likely saved it. */
final class Source extends SimpleJavaFileObject {
  static final Pattern COMMENT_OR_TEXT = Pattern.compile(
      "(//[^\n]*|(?s:/\\*.*?\\*/))|\"(?:[^\"\\\\\n]|\\\\.)*+\"|'(?:[^'\\\\\n]|\\\\.)*+'");
  private static final Pattern PACKAGE = Pattern.compile("\\bpackage\\s+([\\w.]+)\\s*;");
  private static final Pattern JASON_IMPORT =
      Pattern.compile("\\bimport\\s+(jason\\.[\\w.*]+)\\s*;");

  private final List<String> droppedImports = new ArrayList<>();
  private final int number;
  private final String stem;
  private String text;
  private boolean isGuessed;

  /** {@code encoding} is for a file that is not UTF-8, and may be empty. */
  Source(Path path, int number, String encoding) throws IOException {
    super(path.toUri(), Kind.SOURCE);
    this.number = number;
    stem = path.getFileName().toString().replaceFirst("\\.java$", "");
    text = OlderNames.replacedIn(decode(Files.readAllBytes(path), encoding)
        .replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n"));
  }

  private String decode(byte[] bytes, String encoding) {
    char mark = bytes.length > 1 ? ByteBuffer.wrap(bytes).getChar() : 0;
    if (mark == 0xfeff || mark == 0xfffe) {
      return new String(bytes, StandardCharsets.UTF_16);
    }
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      isGuessed = encoding.isEmpty();
      return new String(bytes, Charset.forName(isGuessed ? "windows-1252" : encoding));
    }
  }

  @Override
  public CharSequence getCharContent(boolean ignoresErrors) {
    return text;
  }

  /** With its package, whatever folder it is in. */
  String className() {
    Matcher declaration = PACKAGE.matcher(withoutComments());
    return declaration.find() ? declaration.group(1) + "." + stem : stem;
  }

  /** Blanks the import of a class of Jason's at that character, and gives whether it was one. */
  boolean dropImportAt(long offset) {
    Matcher found = JASON_IMPORT.matcher(text);
    while (found.find()) {
      if (found.start() <= offset && offset < found.end()) {
        text = text.substring(0, found.start()) + found.group().replaceAll(".", " ")
            + text.substring(found.end());
        droppedImports.add(found.group(1));
        return true;
      }
    }
    return false;
  }

  /** The whole name of such a class, from its last part. */
  Optional<String> droppedImport(String name) {
    return droppedImports.stream().filter(each -> each.endsWith("." + name)).findFirst();
  }

  /** The name of the first method after that character. */
  String methodAfter(long offset) {
    Matcher found = Pattern.compile("(?<![@\\w])(\\w+)\\s*\\(").matcher(withoutComments());
    return found.find((int) offset) ? found.group(1) : "";
  }

  String textOf(long start, long end) {
    return text.substring((int) start, (int) end);
  }

  /** Whether its code has the other's name. */
  boolean mentions(Source other) {
    return Pattern.compile("\\b" + Pattern.quote(other.stem) + "\\b").matcher(withoutComments())
        .find();
  }

  /** At a character of the text. */
  Problem problem(long offset, String message, String help) {
    String before = text.substring(0, (int) Math.max(0, Math.min(offset, text.length())));
    return new Problem(number, 1 + before.chars().filter(each -> each == '\n').count(),
        1 + before.codePointCount(before.lastIndexOf('\n') + 1, before.length()), message, help);
  }

  /** Where it declares a method of that name, or else at its start. */
  Problem problemAt(String method, String message, String help) {
    Matcher declaration = Pattern.compile("[\\w>\\]]\\s+(" + Pattern.quote(method) + ")\\s*\\(")
        .matcher(withoutComments());
    return problem(declaration.find() ? declaration.start(1) : 0, message, help);
  }

  /** A warning, if its encoding was guessed and that matters. */
  Optional<Problem> doubt() {
    Matcher accent = Pattern.compile("[^\\x00-\\x7f]").matcher(isGuessed ? withoutComments() : "");
    return !accent.find() ? Optional.empty() : Optional.of(problem(accent.start(),
        "this file is not UTF-8, so it is read as Latin-1", "if it is not, give --encoding"));
  }

  /** All else keeps its place. */
  private String withoutComments() {
    return COMMENT_OR_TEXT.matcher(text).replaceAll(found -> found.group(1) != null
        ? " ".repeat(found.group().length()) : Matcher.quoteReplacement(found.group()));
  }
}
