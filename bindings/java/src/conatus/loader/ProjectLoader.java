package conatus.loader;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Loads one system's classes, and this jar's afresh for it, so that no static field is shared. */
public final class ProjectLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private ProjectLoader(URL[] classPath) {
    super(classPath, ClassLoader.getPlatformClassLoader());
  }

  /** Called by C++, with the entries of the class path in UTF-8 and a zero between them. */
  static Class<?> loadEngine(byte[] classPath) throws IOException, ClassNotFoundException {
    List<URL> entries = new ArrayList<>();
    for (String each : new String(classPath, StandardCharsets.UTF_8).split("\0")) {
      entries.add(new File(each).toURI().toURL());
    }
    return new ProjectLoader(entries.toArray(new URL[0])).loadClass("conatus.bridge.Engine");
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    boolean isOurs = name.startsWith("conatus.")
        || name.startsWith("cartago.") && !name.contains(".GUIArtifact")
        || name.startsWith("jason.") && !name.startsWith("jason.stdlib.")
        && !name.contains(".GridWorldView");
    if (isOurs) {
      return super.findClass(name);
    }
    try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] bytes = Rewriter.rewrite(in.readAllBytes());
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}
