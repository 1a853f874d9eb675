package conatus.build;

import conatus.bridge.Failure;
import conatus.bridge.Records;
import conatus.bridge.Wire;
import conatus.syntax.Parser;
import conatus.syntax.Printer;
import jason.asSemantics.Agent;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.Literal;
import jason.asSyntax.Pred;
import jason.asSyntax.StringTermImpl;
import jason.asSyntax.Term;
import jason.asSyntax.directives.Directive;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs in a process of its own: {@code Tool REQUEST REPLY}. Each of those files holds one term, and
 * compilation.cpp is the other half.
 */
public final class Tool {
  private Tool() {}

  public static void main(String[] files) throws IOException {
    Literal request = (Literal) Wire.read(Files.readAllBytes(Path.of(files[0])));
    byte[] reply;
    try {
      boolean compiles = request.getFunctor().equals("compile");
      reply = Wire.write(compiles ? compile(request) : expand(request));
    } catch (Exception | LinkageError e) {
      reply = Wire.writeError(Failure.describe(e));
    }
    Files.write(Path.of(files[1]), reply);
    Runtime.getRuntime().halt(0); // The user's code may have started threads.
  }

  /** compile(Folder, ClassPath, Sources, Encoding) gives the manifest. */
  private static Term compile(Literal request) throws IOException {
    List<Path> classPath = classPathOf(request);
    List<Source> sources = new ArrayList<>();
    for (String each : Records.texts(request.getTerm(2))) {
      sources.add(new Source(Path.of(each), sources.size(), Records.text(request, 3)));
    }
    Compiler compiler = new Compiler(classPath);
    compiler.compile(sources);
    try (URLClassLoader loader = loaderOf(classPath)) {
      return new Survey(loader, sources).manifest(classPath, compiler.rejected());
    }
  }

  /** expand(Folder, ClassPath, Class, Directive, Content) gives source. */
  private static Term expand(Literal request) throws Exception {
    Agent outer = new Agent();
    Agent inner = new Agent();
    outer.initAg();
    inner.initAg();
    new Parser(Records.text(request, 4)).program(inner);
    try (URLClassLoader loader = loaderOf(classPathOf(request))) {
      Directive directive =
          (Directive) Survey.instanceOf(loader.loadClass(Records.text(request, 2)));
      Pred written = new Pred(ASSyntax.parseLiteral(Records.text(request, 3)));
      Agent result = directive.process(written, outer, inner);
      outer.importComponents(result != outer ? result : null);
    }
    return new StringTermImpl(Printer.source(outer));
  }

  /** The folder of the compiled classes comes first. */
  private static List<Path> classPathOf(Literal request) throws IOException {
    List<Path> classPath = new ArrayList<>();
    classPath.add(Files.createDirectories(Path.of(Records.text(request, 0), "classes")));
    Records.texts(request.getTerm(1)).forEach(each -> classPath.add(Path.of(each)));
    return classPath;
  }

  private static URLClassLoader loaderOf(List<Path> classPath) throws IOException {
    List<URL> entries = new ArrayList<>();
    for (Path each : classPath) {
      entries.add(each.toUri().toURL());
    }
    return new URLClassLoader(entries.toArray(new URL[0]));
  }
}
