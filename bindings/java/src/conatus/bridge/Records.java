package conatus.bridge;

import jason.asSemantics.Event;
import jason.asSemantics.Message;
import jason.asSemantics.Option;
import jason.asSemantics.Unifier;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.ListTerm;
import jason.asSyntax.ListTermImpl;
import jason.asSyntax.Literal;
import jason.asSyntax.NumberTermImpl;
import jason.asSyntax.ObjectTermImpl;
import jason.asSyntax.Plan;
import jason.asSyntax.Rule;
import jason.asSyntax.StringTerm;
import jason.asSyntax.StringTermImpl;
import jason.asSyntax.Structure;
import jason.asSyntax.Term;
import jason.asSyntax.Trigger;
import jason.asSyntax.VarTerm;
import jason.asSyntax.parser.ParseException;
import jason.mas2j.ClassParameters;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Between the terms that C++ sends and what they stand for. records.cpp is the other half. */
public final class Records {
  private static final Map<String, Plan> PLANS = new ConcurrentHashMap<>(); // By their source.
  private static final int MOST_PLANS = 10_000;

  private Records() {}

  /** Strings, numbers, booleans and collections stand for their terms. */
  public static Literal record(String name, Object... fields) {
    List<Term> terms = new ArrayList<>(fields.length);
    for (Object each : fields) {
      terms.add(termOf(each));
    }
    return new Structure(name).setTerms(terms);
  }

  static Term termOf(Object value) {
    if (value instanceof Term term) {
      return term;
    }
    if (value instanceof Number number) {
      return new NumberTermImpl(number.doubleValue());
    }
    if (value instanceof Boolean truth) {
      return truth ? Literal.LTrue : Literal.LFalse;
    }
    if (value instanceof Collection<?> items) {
      ListTerm list = new ListTermImpl();
      for (Object each : items) {
        list.append(termOf(each));
      }
      return list;
    }
    return new StringTermImpl(value != null ? value.toString() : "");
  }

  public static double number(Term term) {
    return ((NumberTermImpl) term).solve();
  }

  public static double number(Term record, int index) {
    return number(field(record, index));
  }

  public static String text(Term record, int index) {
    return ((StringTerm) field(record, index)).getString();
  }

  public static boolean truth(Term record, int index) {
    return Literal.LTrue.equals(field(record, index));
  }

  public static List<Term> list(Term record, int index) {
    return ((ListTerm) field(record, index)).getAsList();
  }

  public static List<String> texts(Term list) {
    List<String> all = new ArrayList<>();
    for (Term each : (ListTerm) list) {
      all.add(each instanceof StringTerm string ? string.getString()
          : each.isList() ? ((ListTerm) each).getAsList().toString() : each.toString());
    }
    return all;
  }

  public static Term field(Term record, int index) {
    return ((Literal) record).getTerm(index);
  }

  /** Users' code casts actions and beliefs to classes that an atom is not of. */
  static Literal literal(Term term) {
    if (term instanceof Rule rule) {
      rule.setAsTerm(false);
    }
    return ((Literal) term).forceFullLiteralImpl();
  }

  /** Zero for an id that is not such as mid12. */
  public static long numberOf(String id) {
    return id != null && id.matches("mid\\d{1,15}") ? Long.parseLong(id.substring(3)) : 0;
  }

  static Message message(Term record) {
    String receiver = text(record, 1);
    Term content = field(record, 3);
    Message message = new Message(text(record, 2), text(record, 0),
        receiver.isEmpty() ? null : receiver, content, "mid" + field(record, 4));
    message.setInReplyTo(number(record, 5) != 0 ? "mid" + field(record, 5) : null);
    return message;
  }

  static Term of(Message message) {
    return record("message", message.getSender(), message.getReceiver(), message.getIlForce(),
        contentOf(message.getPropCont()), numberOf(message.getMsgId()),
        numberOf(message.getInReplyTo()));
  }

  private static Term contentOf(Object content) {
    try {
      return content instanceof Term term ? term : ASSyntax.parseTerm(String.valueOf(content));
    } catch (ParseException e) {
      return content instanceof String text ? new StringTermImpl(text)
          : new ObjectTermImpl(content);
    }
  }

  static Event event(AgentLink agent, Term record) {
    String kind = text(record, 0);
    Trigger.TEOperator operator = Trigger.TEOperator.values()["+-^".indexOf(kind.charAt(0))];
    Trigger.TEType type = kind.endsWith("!") ? Trigger.TEType.achieve
        : kind.endsWith("?") ? Trigger.TEType.test : Trigger.TEType.belief;
    return new Event(new Trigger(operator, type, literal(field(record, 1))),
        agent.intention((int) number(record, 2)));
  }

  static Option option(AgentLink agent, Term record) {
    Unifier bindings = new Unifier();
    for (Term each : list(record, 2)) {
      bindings.bind((VarTerm) field(each, 0), field(each, 1));
    }
    if (PLANS.size() > MOST_PLANS) {
      PLANS.clear();
    }
    return new Option(PLANS.computeIfAbsent(text(record, 1), source -> plan(Wire.parse(source))),
        bindings, event(agent, field(record, 0)));
  }

  static Plan plan(Term code) {
    Plan plan = (Plan) code;
    plan.setAsPlanTerm(false);
    return plan;
  }

  /** The name alone, for a class that has no arguments. */
  static Term of(ClassParameters named) {
    return record(named.getClassName(), (Object[]) named.getParametersArray());
  }

  static ClassParameters classCall(Term literal) {
    return new ClassParameters(new Structure((Literal) literal));
  }
}
