package jason.asSyntax;

import conatus.syntax.Parser;
import jason.asSemantics.Unifier;
import jason.asSyntax.parser.ParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** Makes terms, and reads them from text. The whole text must be one term. */
public class ASSyntax {
  public static Literal createLiteral(String functor, Term... terms) {
    return createLiteral(Literal.DefaultNS, Literal.LPos, functor, terms);
  }

  public static Literal createLiteral(Atom namespace, String functor, Term... terms) {
    return createLiteral(namespace, Literal.LPos, functor, terms);
  }

  public static Literal createLiteral(boolean sign, String functor, Term... terms) {
    return createLiteral(Literal.DefaultNS, sign, functor, terms);
  }

  public static Literal createLiteral(Atom namespace, boolean sign, String functor, Term... terms) {
    Literal literal = new LiteralImpl(namespace, sign, functor);
    for (Term each : terms) {
      literal.addTerm(each);
    }
    return literal;
  }

  public static Structure createStructure(String functor, Term... terms) {
    Structure structure = new Structure(functor, terms.length);
    for (Term each : terms) {
      structure.addTerm(each);
    }
    return structure;
  }

  public static Atom createAtom(String functor) {
    return new Atom(functor);
  }

  public static NumberTerm createNumber(double value) {
    return new NumberTermImpl(value);
  }

  public static StringTerm createString(String text) {
    return new StringTermImpl(text);
  }

  public static StringTerm createString(Object object) {
    return new StringTermImpl(object.toString());
  }

  public static VarTerm createVar() {
    return new UnnamedVar();
  }

  public static VarTerm createVar(String name) {
    return VarTerm.named(Literal.DefaultNS, name);
  }

  public static VarTerm createVar(Atom namespace, String name) {
    return VarTerm.named(namespace, name);
  }

  public static VarTerm createVar(boolean sign, String name) {
    return (VarTerm) createVar(name).setNegated(sign);
  }

  public static ListTerm createList(Term... items) {
    return ListTermImpl.of(Arrays.asList(items), null);
  }

  /** Of copies of the items. */
  public static ListTerm createList(Collection<Term> items) {
    return ListTermImpl.of(items, null).clone();
  }

  public static Rule createRule(Literal head, LogicalFormula body) {
    return new Rule(head, body);
  }

  public static Term parseTerm(String text) throws ParseException {
    return Parser.read(text, Parser::formula);
  }

  public static Literal parseLiteral(String text) throws ParseException {
    return Parser.read(text, Parser::wholeLiteral);
  }

  public static Structure parseStructure(String text) throws ParseException {
    return Parser.read(text, Parser::structure);
  }

  public static NumberTerm parseNumber(String text) {
    return new NumberTermImpl(Double.parseDouble(text));
  }

  public static VarTerm parseVar(String text) throws ParseException {
    return Parser.read(text, parser -> parser.formula(VarTerm.class));
  }

  public static ListTerm parseList(String text) throws ParseException {
    return Parser.read(text, Parser::list);
  }

  public static LogicalFormula parseFormula(String text) throws ParseException {
    return Parser.read(text, parser -> parser.formula(LogicalFormula.class));
  }

  public static Trigger parseTrigger(String text) throws ParseException {
    return Parser.read(text, Parser::trigger);
  }

  public static Plan parsePlan(String text) throws ParseException {
    return Parser.read(text, Parser::plan);
  }

  public static PlanBody parsePlanBody(String text) throws ParseException {
    return Parser.read(text, Parser::body);
  }

  public static Rule parseRule(String text) throws ParseException {
    Literal belief = Parser.read(text, Parser::belief);
    return belief instanceof Rule rule ? rule : new Rule(belief, Literal.LTrue);
  }

  /** A Boolean, the narrowest Number that fits, a String, a List of those, or the held object. */
  public static Object termToObject(Term term) {
    if (term.equals(Literal.LTrue) || term.equals(Literal.LFalse)) {
      return term.equals(Literal.LTrue);
    }
    if (term.capply(new Unifier()) instanceof NumberTermImpl number) {
      return narrowest(number.solve());
    }
    if (term.isList()) {
      List<Object> items = new ArrayList<>();
      ((ListTerm) term).forEach(each -> items.add(termToObject(each)));
      return items;
    }
    if (term instanceof ObjectTerm held) {
      return held.getObject();
    }
    return term instanceof StringTerm text ? text.getString() : term.toString();
  }

  private static Number narrowest(double value) {
    List<Number> narrower = List.of((byte) value, (int) value, (float) value, (long) value);
    return narrower.stream().filter(each -> each.doubleValue() == value).findFirst().orElse(value);
  }
}
