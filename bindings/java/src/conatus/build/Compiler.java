package conatus.build;

import conatus.loader.ClassFile;
import jason.JasonException;
import jason.NoValueException;
import jason.asSemantics.Agent;
import jason.asSemantics.NoOptionException;
import jason.asSyntax.NumberTerm;
import jason.bb.BeliefBase;
import jason.bb.DefaultBeliefBase;
import jason.runtime.RuntimeServices;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.rmi.RemoteException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles all that will compile. Projects have leftovers, which must not stop the rest. */
final class Compiler {
  // Older versions of Jason threw none of these from those classes.
  private static final Map<String, List<Class<?>>> LATER_EXCEPTIONS = Map.of(
      RemoteException.class.getName(), List.of(RuntimeServices.class),
      JasonException.class.getName(), List.of(BeliefBase.class, DefaultBeliefBase.class),
      NoOptionException.class.getName(), List.of(Agent.class),
      NoValueException.class.getName(), List.of(NumberTerm.class));
  private static final List<String> OPTIONS = List.of("-g", "-nowarn", "-proc:none",
      "-implicit:none", "-XDstringConcat=inline", "-Xmaxerrs", "1000");

  private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
  private final Path output;
  private final Path olderClasses;
  private final List<Path> libraries = new ArrayList<>();
  private final Map<Source, List<Problem>> rejected = new LinkedHashMap<>();

  /** The classes go in the first entry. */
  Compiler(List<Path> classPath) {
    output = classPath.get(0);
    olderClasses = output.resolveSibling("older");
    libraries.add(olderClasses);
    libraries.add(Path.of(System.getProperty("java.class.path")));
    // A copy of Jason would hide what is missing until the run.
    classPath.stream().skip(1).filter(each -> !Survey.isLeftOut(each)).forEach(libraries::add);
  }

  /** Each source that was left out, with the errors that are the cause. */
  Map<Source, List<Problem>> rejected() {
    return rejected;
  }

  void compile(List<Source> sources) throws IOException {
    List<Source> left = new ArrayList<>(sources);
    while (!left.isEmpty()) {
      List<Diagnostic<? extends JavaFileObject>> errors = errorsOf(left);
      if (errors.isEmpty()) {
        return;
      }
      if (!dropMissingImports(errors) && !forgetLaterExceptions(errors)) {
        reject(errors);
        left.removeAll(rejected.keySet());
      }
    }
  }

  private List<Diagnostic<? extends JavaFileObject>> errorsOf(List<Source> sources)
      throws IOException {
    try (Stream<Path> written = Files.walk(output)) {
      written.filter(Files::isRegularFile).map(Path::toFile).forEach(File::delete);
    }
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    try (StandardJavaFileManager files = javac.getStandardFileManager(found, null, null)) {
      files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(output));
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, libraries);
      files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
      javac.getTask(null, files, found, OPTIONS, null, sources).call();
    }
    return found.getDiagnostics().stream().filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
        .toList();
  }

  /** Gives whether there were any. Editors add imports that nothing uses. */
  private static boolean dropMissingImports(List<Diagnostic<? extends JavaFileObject>> errors) {
    boolean hasChanged = false;
    for (Diagnostic<? extends JavaFileObject> error : errors) {
      hasChanged |= error.getSource() instanceof Source source
          && source.dropImportAt(error.getPosition());
    }
    return hasChanged;
  }

  /** Gives whether that is worth another try. Only the compiler checks what a method throws. */
  private boolean forgetLaterExceptions(List<Diagnostic<? extends JavaFileObject>> errors)
      throws IOException {
    boolean hasChanged = false;
    for (Diagnostic<? extends JavaFileObject> error : errors) {
      for (Map.Entry<String, List<Class<?>>> later : LATER_EXCEPTIONS.entrySet()) {
        if (error.getCode().startsWith("compiler.err.unreported.exception")
            && error.getMessage(Locale.ROOT).contains(later.getKey())) {
          for (Class<?> each : later.getValue()) {
            hasChanged |= writeWithoutExceptions(each);
          }
        }
      }
    }
    return hasChanged;
  }

  private boolean writeWithoutExceptions(Class<?> original) throws IOException {
    String name = original.getName().replace('.', '/') + ".class";
    Path copy = olderClasses.resolve(name);
    if (Files.exists(copy)) {
      return false;
    }
    try (InputStream in = original.getResourceAsStream("/" + name)) {
      ClassFile file = new ClassFile(in.readAllBytes());
      file.rename(Map.of("Exceptions", "Ignored"));
      Files.createDirectories(copy.getParent());
      Files.write(copy, file.bytes());
    }
    return true;
  }

  private void reject(List<Diagnostic<? extends JavaFileObject>> errors) throws IOException {
    List<Problem> earlier = new ArrayList<>();
    Map<Source, List<Problem>> found = new LinkedHashMap<>();
    for (Diagnostic<? extends JavaFileObject> error : errors) {
      if (!(error.getSource() instanceof Source source)) {
        throw new IOException(error.getMessage(Locale.ROOT));
      }
      found.computeIfAbsent(source, key -> new ArrayList<>()).add(problemOf(source, error));
    }
    // What conatus lacks is the first cause. The others are tried again, and may inherit it.
    Predicate<List<Problem>> lacks =
        problems -> problems.stream().anyMatch(each -> each.help().equals(Problem.SEE_MANUAL));
    if (found.values().stream().anyMatch(lacks)) {
      found.values().removeIf(lacks.negate());
    }
    // One that fails only for want of a rejected class has that class's errors for its cause.
    for (Map.Entry<Source, List<Problem>> each : found.entrySet()) {
      earlier.clear();
      rejected.forEach((other, problems) -> {
        if (!found.containsKey(other) && each.getKey().mentions(other)) {
          problems.stream().filter(problem -> !earlier.contains(problem)).forEach(earlier::add);
        }
      });
      rejected.put(each.getKey(), earlier.isEmpty() ? each.getValue() : List.copyOf(earlier));
    }
  }

  /** The compiler's several lines become one. */
  private static Problem problemOf(Source source, Diagnostic<? extends JavaFileObject> error) {
    String message = error.getMessage(Locale.ROOT).replaceFirst("\\s+symbol:\\s+", ": ")
        .replaceFirst("\\s+location:\\s+", ", in ").replaceAll("\\s*\n\\s*", "; ")
        .replace("java.lang.", "");
    Optional<String> lacking =
        source.droppedImport(message.replaceFirst("^cannot find symbol: \\w+ (\\w+).*", "$1"));
    if (message.matches("package jason\\b.* does not exist")) {
      lacking = Optional.of(source.textOf(error.getStartPosition(), error.getEndPosition()));
    }
    if (lacking.isPresent()) {
      return source.problem(error.getPosition(),
          "conatus does not have Jason's class " + lacking.get(), Problem.SEE_MANUAL);
    }
    if (error.getCode().equals("compiler.err.method.does.not.override.superclass")) {
      return source.problem(error.getPosition(), source.methodAfter(error.getPosition()) + " in "
          + source.className() + " overrides no method that is there", Problem.SEE_MANUAL);
    }
    boolean isMissing = error.getCode().matches("compiler.err.(cant.resolve|doesnt.exist).*");
    String help = "";
    if (isMissing && message.matches(".*\\b(moise|ora4mas|jade)\\b.*")) {
      help = "conatus has no Moise or JADE";
    } else if (isMissing && message.matches(".*\\b(cartago|jaca|jacamo|c4jason)\\b.*")) {
      help = "docs/artifacts.md lists what conatus has of CArtAgO";
    } else if (isMissing && message.contains("jason.")) {
      help = Problem.SEE_MANUAL;
    } else if (error.getCode().equals("compiler.err.doesnt.exist")) {
      help = "if it is from a library, put that library's jar in the folder lib";
    }
    return source.problem(error.getPosition(), message, help);
  }
}
