package conatus.artifacts;

import cartago.AgentId;
import cartago.ArtifactId;
import cartago.OpFeedbackParam;
import cartago.Tuple;
import cartago.WorkspaceId;
import conatus.bridge.Engine;
import conatus.bridge.Records;
import jaca.ToProlog;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.Atom;
import jason.asSyntax.ListTerm;
import jason.asSyntax.ListTermImpl;
import jason.asSyntax.Literal;
import jason.asSyntax.LiteralImpl;
import jason.asSyntax.NumberTermImpl;
import jason.asSyntax.ObjectTerm;
import jason.asSyntax.ObjectTermImpl;
import jason.asSyntax.StringTerm;
import jason.asSyntax.StringTermImpl;
import jason.asSyntax.Term;
import jason.asSyntax.parser.ParseException;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Between terms and the Java values that artifacts have for them. */
public final class Conversion {
  private static final Object UNFIT = new Object();
  private static final String ID_PREFIX = "cobj_";
  private static final Map<String, Object> IDS = new ConcurrentHashMap<>(); // By their atoms.

  private Conversion() {}

  public static Term termOf(Object value) {
    if (value instanceof Term term) {
      return term;
    } else if (value instanceof Float single) {
      return new NumberTermImpl(Double.parseDouble(single.toString()));
    } else if (value instanceof Number number) {
      return new NumberTermImpl(number.doubleValue());
    } else if (value instanceof String text) {
      return new StringTermImpl(text);
    } else if (value instanceof Boolean truth) {
      return truth ? Literal.LTrue : Literal.LFalse;
    } else if (value == null) {
      return ASSyntax.createVar("_");
    } else if (value instanceof OpFeedbackParam<?> result) {
      return termOf(result.get());
    } else if (value instanceof Tuple tuple) {
      return literalOf(tuple.getLabel(), tuple.getContents());
    } else if (value instanceof ArtifactId id) {
      return new Atom(id.atom());
    } else if (value instanceof WorkspaceId id) {
      return new Atom(id.atom());
    }
    return termOfObject(value);
  }

  private static Term termOfObject(Object value) {
    if (value instanceof ToProlog spelled) {
      try {
        return ASSyntax.parseTerm(spelled.getAsPrologStr());
      } catch (ParseException e) {
        throw new IllegalArgumentException(spelled.getAsPrologStr() + " is no term", e);
      }
    }
    List<Term> items = new ArrayList<>();
    if (value instanceof Map<?, ?> map) {
      map.forEach((key, item) -> items.add(literalOf("map", key, item)));
    } else if (value.getClass().isArray()) {
      for (int index = 0; index < Array.getLength(value); index++) {
        items.add(termOf(Array.get(value, index)));
      }
    } else {
      return new ObjectTermImpl(value);
    }
    return ListTermImpl.of(items, null);
  }

  static Literal literalOf(String name, Object... values) {
    Literal literal = new LiteralImpl(name);
    for (Object each : values) {
      literal.addTerm(termOf(each));
    }
    return literal;
  }

  /** An ArtifactId or a WorkspaceId. Null if the term stands for neither. */
  static Object idOf(Term term) {
    if (!term.isAtom() || !((Literal) term).getFunctor().startsWith(ID_PREFIX)) {
      return null;
    }
    String atom = ((Literal) term).getFunctor();
    Object known = IDS.get(atom);
    if (known == null && Engine.ask("describe_artifact", term) instanceof Literal described) {
      String name = Records.text(described, 0);
      String type = Records.text(described, 1);
      known = type.isEmpty() ? new WorkspaceId(atom, name)
          : new ArtifactId(atom, name, type, new AgentId(Records.text(described, 2)),
              (WorkspaceId) idOf(Records.field(described, 3)));
      IDS.put(atom, known);
    }
    return known;
  }

  static void forget(ArtifactId id) {
    IDS.remove(id.atom());
  }

  /**
   * Null if they do not fit. {@code areObjects} if they come from Java, and are not terms to
   * convert.
   */
  static Object[] arguments(Executable member, Object[] given, boolean areObjects) {
    Class<?>[] types = member.getParameterTypes();
    int fixed = member.isVarArgs() ? types.length - 1 : types.length;
    if (given.length < fixed || given.length > fixed && !member.isVarArgs()) {
      return null;
    }
    Object[] arguments = new Object[types.length];
    for (int index = 0; index < types.length; index++) {
      arguments[index] = index < fixed ? fit(given[index], types[index], areObjects)
          : arrayOf(Arrays.copyOfRange(given, fixed, given.length), types[index], areObjects);
      if (arguments[index] == UNFIT) {
        return null;
      }
    }
    return arguments;
  }

  private static Object arrayOf(Object[] items, Class<?> type, boolean areObjects) {
    Object array = Array.newInstance(type.getComponentType(), items.length);
    for (int index = 0; index < items.length; index++) {
      Object item = fit(items[index], type.getComponentType(), areObjects);
      if (item == UNFIT) {
        return UNFIT;
      }
      Array.set(array, index, item);
    }
    return array;
  }

  private static Object fit(Object given, Class<?> type, boolean isObject) {
    if (isObject) {
      return fitObject(given, type);
    }
    Term term = (Term) given;
    if (Term.class.isAssignableFrom(type) && type.isInstance(term)) {
      return term;
    }
    if (term instanceof ListTerm list && type.isArray()) {
      return arrayOf(list.toArray(), type, false);
    }
    return fitObject(type == String.class && term.isAtom() ? term.toString() : valueOf(term), type);
  }

  private static Object fitObject(Object value, Class<?> type) {
    if (value == null ? !type.isPrimitive() : type.isInstance(value)) {
      return value;
    }
    if (value instanceof Number number) {
      return fitNumber(number, type);
    }
    boolean isBoxed = type == boolean.class && value instanceof Boolean
        || type == char.class && value instanceof Character;
    return isBoxed ? value : UNFIT;
  }

  private static Object fitNumber(Number number, Class<?> type) {
    double value = number.doubleValue();
    if (type == int.class || type == Integer.class) {
      return number.intValue() == value ? number.intValue() : UNFIT;
    } else if (type == double.class || type == Double.class) {
      return value;
    } else if (type == long.class || type == Long.class) {
      return number.longValue() == value ? number.longValue() : UNFIT;
    } else if (type == float.class || type == Float.class) {
      return number.floatValue();
    } else if (type == short.class || type == Short.class) {
      return number.shortValue() == value ? number.shortValue() : UNFIT;
    }
    boolean isByte = type == byte.class || type == Byte.class;
    return isByte && number.byteValue() == value ? number.byteValue() : UNFIT;
  }

  /** As CArtAgO gives it to a parameter that is an Object. */
  static Object valueOf(Term term) {
    if (term instanceof NumberTermImpl number) {
      return narrowest(number.solve());
    } else if (term instanceof StringTerm text) {
      return text.getString();
    } else if (term.isVar()) {
      return new OpFeedbackParam<>();
    } else if (term instanceof ListTerm list) {
      return arrayOf(list.toArray(), Object[].class, false);
    } else if (term instanceof ObjectTerm held) {
      return held.getObject();
    } else if (Literal.LTrue.equals(term) || Literal.LFalse.equals(term)) {
      return Literal.LTrue.equals(term);
    }
    Object id = idOf(term);
    return id != null ? id : term.toString();
  }

  private static Number narrowest(double number) {
    if ((byte) number == number) {
      return (byte) number;
    } else if ((int) number == number) {
      return (int) number;
    } else if ((float) number == number) {
      return (float) number;
    } else if ((long) number == number) {
      return (long) number;
    }
    return number;
  }

  /** JaCaMo reads each argument in a project file as text, and that as a number if it can. */
  static Object declaredValueOf(Term term, Class<?> type) {
    if (type.isArray()) {
      return fit(term, type, false);
    }
    String text = term instanceof StringTerm string ? string.getString()
        : term instanceof ListTerm list ? list.getAsList().toString() : term.toString();
    if (type == String.class) {
      return text;
    } else if (text.equals("true") || text.equals("false")) {
      return Boolean.valueOf(text);
    } else if (text.matches("-?\\d{1,9}")) {
      return Integer.valueOf(text);
    }
    return text.matches("-?\\d*\\.?\\d+([eE][-+]?\\d+)?") ? (Object) Double.valueOf(text) : text;
  }
}
