package conatus.bridge;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;

/** Finds out which of Jason's methods the user's classes replace. */
public final class Overrides {
  /** Those of a belief base that the interpreter does not call. */
  public static final List<String> QUERIES =
      List.of("getCandidateBeliefs", "iterator", "getPercepts");

  private Overrides() {}

  /** Whether a class below {@code base} declares one of these methods. */
  public static boolean any(Object object, Class<?> base, String... methods) {
    for (Class<?> each = object.getClass(); each != base; each = each.getSuperclass()) {
      for (Method method : each.getDeclaredMethods()) {
        if (Arrays.asList(methods).contains(method.getName())) {
          return true;
        }
      }
    }
    return false;
  }
}
