package conatus.artifacts;

import jason.asSyntax.Literal;
import jason.asSyntax.StringTerm;
import jason.asSyntax.Term;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Finds the constructor or method that fits some terms, for cartago.new_obj and its kin. */
public final class Reflection {
  private Reflection() {}

  public static Class<?> classNamed(Term name) throws ClassNotFoundException {
    return Class.forName(name instanceof StringTerm text ? text.getString() : name.toString());
  }

  public static Object construct(Class<?> type, List<Term> terms)
      throws ReflectiveOperationException {
    for (Constructor<?> each : inOrder(Arrays.stream(type.getConstructors()))) {
      Object[] arguments = Conversion.arguments(each, terms.toArray(), false);
      if (arguments != null) {
        return each.newInstance(arguments);
      }
    }
    throw new NoSuchMethodException(type.getName() + " has no constructor for " + terms);
  }

  /** {@code target} is null for a static method. */
  public static Object invoke(Class<?> type, Object target, Literal call)
      throws ReflectiveOperationException {
    Object[] terms = call.getArity() > 0 ? call.getTerms().toArray() : new Object[0];
    for (Method each : inOrder(methodsOf(type).filter(
        method -> method.getName().equals(call.getFunctor())))) {
      Object[] arguments = Conversion.arguments(each, terms, false);
      if (arguments != null && each.trySetAccessible()) {
        return each.invoke(target, arguments);
      }
    }
    throw new NoSuchMethodException(type.getName() + " has no method for " + call);
  }

  /** The object's own class may be closed to us, as an iterator's is. */
  private static Stream<Method> methodsOf(Class<?> type) {
    return type == null ? Stream.of() : Stream.concat(Arrays.stream(type.getMethods()),
        Stream.concat(methodsOf(type.getSuperclass()),
            Arrays.stream(type.getInterfaces()).flatMap(Reflection::methodsOf)));
  }

  /** The narrowest parameters first. Java lists members in no fixed order. */
  static <T extends Executable> List<T> inOrder(Stream<T> members) {
    return members.sorted(Comparator.<T>comparingInt(Reflection::widthOf)
        .thenComparing(Executable::toString)).toList();
  }

  private static int widthOf(Executable member) {
    List<Class<?>> narrowest = List.of(int.class, long.class, double.class, String.class);
    int width = member.isVarArgs() ? 100 : 0;
    for (Class<?> each : member.getParameterTypes()) {
      width += narrowest.contains(each) ? narrowest.indexOf(each) : each == Object.class ? 9 : 5;
    }
    return width;
  }
}
