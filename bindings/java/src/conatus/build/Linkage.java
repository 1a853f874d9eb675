package conatus.build;

import conatus.loader.ClassFile;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Finds what classes that were compiled against Jason itself use, and this jar lacks. */
final class Linkage {
  private final ClassLoader loader;
  private final Map<String, ClassFile> own;

  Linkage(ClassLoader loader, Map<String, ClassFile> own) {
    this.loader = loader;
    this.own = own;
  }

  /** That class, and all of the project's that it leads to. */
  Collection<ClassFile> reachedFrom(String className) {
    Map<String, ClassFile> reached = new LinkedHashMap<>();
    Deque<String> pending = new ArrayDeque<>(List.of(className.replace('.', '/')));
    while (!pending.isEmpty()) {
      ClassFile file = own.get(pending.remove());
      if (file != null && reached.put(file.name(), file) == null) {
        file.members().values().forEach(each -> pending.add(each.owner()));
      }
    }
    return reached.values();
  }

  /** Such as "my.World uses jason.util.Config.get", for all that the class leads to. */
  Set<String> missingFrom(String className) {
    Set<String> missing = new TreeSet<>();
    for (ClassFile file : reachedFrom(className)) {
      for (ClassFile.Member each : file.members().values()) {
        if (each.owner().matches("(jason|cartago)/.*") && !exists(each)) {
          missing.add(
              (file.name() + " uses " + each.owner() + "." + each.name()).replace('/', '.'));
        }
      }
    }
    return missing;
  }

  private boolean exists(ClassFile.Member member) {
    try {
      Class<?> owner = Class.forName(member.owner().replace('/', '.'), false, loader);
      return declares(owner, member) || declares(Object.class, member);
    } catch (ClassNotFoundException | LinkageError e) {
      return false;
    }
  }

  private static boolean declares(Class<?> type, ClassFile.Member member) {
    if (type == null) {
      return false;
    }
    String name = member.name();
    if (name.equals("<init>")) {
      return Arrays.stream(type.getDeclaredConstructors())
          .anyMatch(each -> typeOf(void.class, each).equals(member.type()));
    }
    return Arrays.stream(type.getDeclaredFields()).anyMatch(each -> each.getName().equals(name))
        || Arrays.stream(type.getDeclaredMethods()).anyMatch(each -> each.getName().equals(name)
            && typeOf(each.getReturnType(), each).equals(member.type()))
        || declares(type.getSuperclass(), member)
        || Arrays.stream(type.getInterfaces()).anyMatch(each -> declares(each, member));
  }

  private static String typeOf(Class<?> result, Executable code) {
    return MethodType.methodType(result, code.getParameterTypes()).toMethodDescriptorString();
  }
}
