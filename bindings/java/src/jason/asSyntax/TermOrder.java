package jason.asSyntax;

import java.util.Iterator;
import java.util.List;

/** Numbers come first, then strings, lists, literals, objects and variables. */
final class TermOrder {
  private TermOrder() {}

  static int compare(Term left, Term right) {
    int order = Integer.compare(rank(left), rank(right));
    if (order != 0) {
      return order;
    }
    if (left instanceof NumberTermImpl a && right instanceof NumberTermImpl b) {
      return Double.compare(a.solve() + 0.0, b.solve() + 0.0); // The sum makes -0 equal to 0.
    }
    if (left instanceof StringTerm a && right instanceof StringTerm b) {
      return a.getString().compareTo(b.getString());
    }
    if (left.isList()) {
      return compareAll((ListTerm) left, (ListTerm) right);
    }
    if (left instanceof Literal a && right instanceof Literal b) {
      return compareLiterals(a, b);
    }
    return left.toString().compareTo(right.toString());
  }

  private static int rank(Term term) {
    if (term instanceof NumberTermImpl) {
      return 0;
    }
    if (term.isString()) {
      return 1;
    }
    if (term.isList()) {
      return 2;
    }
    if (term.isVar()) {
      return 5;
    }
    return term instanceof Literal ? 3 : 4;
  }

  private static int compareLiterals(Literal left, Literal right) {
    int order = left.getNS().getFunctor().compareTo(right.getNS().getFunctor());
    order = order != 0 ? order : left.getFunctor().compareTo(right.getFunctor());
    order = order != 0 ? order : Boolean.compare(left.negated(), right.negated());
    order = order != 0 ? order : compareAll(left.arguments(), right.arguments());
    return order != 0 ? order : compareAll(left.annotations(), right.annotations());
  }

  private static int compareAll(List<Term> left, List<Term> right) {
    Iterator<Term> others = right.iterator();
    for (Term term : left) {
      int order = others.hasNext() ? term.compareTo(others.next()) : 1;
      if (order != 0) {
        return order;
      }
    }
    return others.hasNext() ? -1 : 0;
  }
}
