package conatus.artifacts;

import cartago.Artifact;
import cartago.INTERNAL_OPERATION;
import cartago.LINK;
import cartago.OPERATION;
import jason.asSyntax.Literal;
import jason.asSyntax.ObjectTerm;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The methods of one class of artifact. */
public final class OperationTable {
  /** A method, with arguments that fit it. */
  record Call(Method method, Object[] arguments) {}

  private static final Map<Class<?>, OperationTable> TABLES = new HashMap<>();

  private final Map<String, List<Method>> methods = new HashMap<>();
  private final Map<String, List<Method>> operations = new HashMap<>();
  private boolean hasGuards;

  /** A class's own methods come before those that it inherits or hides. */
  private OperationTable(Class<?> type) {
    for (Class<?> each = type; each != Artifact.class; each = each.getSuperclass()) {
      for (Method method : Reflection.inOrder(Arrays.stream(each.getDeclaredMethods()))) {
        method.setAccessible(true);
        add(methods, method);
        if (guardOf(method) != null && !method.isBridge()) {
          add(operations, method);
          hasGuards |= !guardOf(method).isEmpty();
        }
      }
    }
  }

  public static synchronized OperationTable of(Class<?> type) {
    if (!TABLES.containsKey(type)) {
      TABLES.put(type, new OperationTable(type));
    }
    return TABLES.get(type);
  }

  private static void add(Map<String, List<Method>> table, Method method) {
    table.putIfAbsent(method.getName(), new ArrayList<>());
    table.get(method.getName()).add(method);
  }

  /** The name of an operation's guard, which may be empty. Null for any other method. */
  public static String guardOf(Method method) {
    if (method.isAnnotationPresent(OPERATION.class)) {
      return method.getAnnotation(OPERATION.class).guard();
    } else if (method.isAnnotationPresent(LINK.class)) {
      return method.getAnnotation(LINK.class).guard();
    }
    INTERNAL_OPERATION internal = method.getAnnotation(INTERNAL_OPERATION.class);
    return internal != null ? internal.guard() : null;
  }

  public List<Method> operations() {
    return Reflection.inOrder(operations.values().stream().flatMap(List::stream));
  }

  boolean hasGuards() {
    return hasGuards;
  }

  List<Method> named(String name) {
    return methods.getOrDefault(name, List.of());
  }

  /** Null if the arguments fit none. */
  Call operation(Literal call) {
    return fit(operations.getOrDefault(call.getFunctor(), List.of()), call);
  }

  /** A call that comes from Java carries its arguments as they were, in an annotation. */
  static Call fit(List<Method> candidates, Literal call) {
    Literal carrier = call.hasAnnot() ? call.getAnnot(ArtifactLink.JAVA_ARGUMENTS) : null;
    if (carrier != null) {
      return fit(candidates, (Object[]) ((ObjectTerm) carrier.getTerm(0)).getObject(), true);
    }
    return fit(candidates, call.getArity() > 0 ? call.getTerms().toArray() : new Object[0], false);
  }

  static Call fit(List<Method> candidates, Object[] given, boolean areObjects) {
    for (Method each : candidates) {
      Object[] arguments = Conversion.arguments(each, given, areObjects);
      if (arguments != null) {
        return new Call(each, arguments);
      }
    }
    return null;
  }

  /** Such as draw(int, OpFeedbackParam). */
  public static String describe(Method method) {
    return Arrays.stream(method.getParameterTypes()).map(Class::getSimpleName)
        .collect(Collectors.joining(", ", method.getName() + "(", ")"));
  }
}
