package jason.asSemantics;

import conatus.bridge.Binding;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.ArithExpr;
import jason.asSyntax.ListTerm;
import jason.asSyntax.ListTermImpl;
import jason.asSyntax.Literal;
import jason.asSyntax.LiteralImpl;
import jason.asSyntax.Term;
import jason.asSyntax.Trigger;
import jason.asSyntax.VarTerm;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Bindings of variables. A term's annotations must be among those of the term on its right. */
public class Unifier implements Cloneable, Iterable<VarTerm>, Serializable {
  private Binding newest; // Null if there are none.

  /** For the bridge. Null if there are none. */
  public final Binding newest() {
    return newest;
  }

  private Term valueOf(VarTerm variable) {
    String name = variable.getFunctor();
    for (Binding each = newest; each != null; each = each.older()) {
      if (each.variable().getFunctor().equals(name)) {
        return each.value();
      }
    }
    return null;
  }

  /** A copy, from the oldest. */
  private Map<VarTerm, Term> asMap() {
    Deque<Binding> inOrder = new ArrayDeque<>();
    for (Binding each = newest; each != null; each = each.older()) {
      inOrder.push(each);
    }
    Map<VarTerm, Term> map = new LinkedHashMap<>();
    inOrder.forEach(each -> map.put(each.variable(), each.value()));
    return map;
  }

  private void put(VarTerm variable, Term value) {
    if (valueOf(variable) != null) {
      remove(variable);
    }
    newest = new Binding(plain(variable), value, newest);
  }

  /** Null if it is unbound. */
  public Term get(String name) {
    return get(new VarTerm(name));
  }

  /** Null if it is unbound. */
  public Term get(VarTerm variable) {
    return valueOf(deref(variable));
  }

  /** The variable that stands for this one and all that it has been unified with. */
  public VarTerm deref(VarTerm variable) {
    VarTerm last = variable;
    while (valueOf(last) instanceof VarTerm next) {
      last = next;
    }
    return last;
  }

  public VarTerm getVarFromValue(Term value) {
    return asMap().entrySet().stream().filter(each -> each.getValue().equals(value)).findFirst()
        .map(Map.Entry::getKey).orElse(null);
  }

  public Term remove(VarTerm variable) {
    Map<VarTerm, Term> rest = asMap();
    Term value = rest.remove(variable);
    clear();
    rest.forEach((each, its) -> newest = new Binding(each, its, newest));
    return value;
  }

  public void clear() {
    newest = null;
  }

  public int size() {
    return newest != null ? newest.count() : 0;
  }

  @Override
  public Iterator<VarTerm> iterator() {
    return Collections.unmodifiableSet(asMap().keySet()).iterator();
  }

  public void bind(VarTerm variable, VarTerm other) {
    if (!deref(other).equals(variable)) {
      put(variable, plain(other));
    }
  }

  /** Refuses a value that holds the variable itself. */
  public boolean bind(VarTerm variable, Term value) {
    if (value instanceof VarTerm other) {
      bind(variable, other);
    } else if (value.isGround() || !value.hasVar(variable, this)) {
      put(variable, value);
    } else {
      return false;
    }
    return true;
  }

  private static VarTerm plain(VarTerm variable) {
    return variable.isPlain() ? variable : ASSyntax.createVar(variable.getFunctor());
  }

  /** Adds the other's bindings. */
  public void compose(Unifier other) {
    other.asMap().forEach(this::unifies);
  }

  public boolean unifies(Trigger left, Trigger right) {
    return left.sameType(right) && unifies(left.getLiteral(), right.getLiteral());
  }

  /** Binds nothing if it fails. */
  public boolean unifies(Term left, Term right) {
    Binding before = newest;
    boolean unifies = unifiesNoUndo(left, right);
    newest = unifies ? newest : before;
    return unifies;
  }

  public boolean unifiesNoUndo(Trigger left, Trigger right) {
    return left.sameType(right) && unifiesNoUndo(left.getLiteral(), right.getLiteral());
  }

  public boolean unifiesNoUndo(Term first, Term second) {
    Term left = current(first);
    Term right = current(second);
    if (left instanceof VarTerm variable) {
      return unifyVariable(variable, right, true);
    }
    if (right instanceof VarTerm variable) {
      return unifyVariable(variable, left, false);
    }
    if (left.isList() || right.isList()) {
      return left.isList() && right.isList() && unifyLists((ListTerm) left, (ListTerm) right);
    }
    if (left instanceof Literal a && right instanceof Literal b) {
      return unifyStructures(a, b) && unifyAnnotations(a.getAnnots(), b.getAnnots());
    }
    return left.equals(right);
  }

  /** A variable's value, or an expression's. */
  private Term current(Term term) {
    if (term instanceof VarTerm variable) {
      return variable.isPlain() && valueOf(variable) == null ? term : term.capply(this);
    }
    return term instanceof ArithExpr ? term.capply(this) : term;
  }

  /** What the variable is written with, such as ~ or annotations, is no part of its value. */
  private boolean unifyVariable(VarTerm variable, Term value, boolean isOnLeft) {
    if (variable.isPlain()) {
      return bind(variable, value); // It is not copied, since an action may go on to fill it.
    }
    boolean hasNamespace = !variable.getNS().equals(Literal.DefaultNS);
    if (!value.isLiteral() && !value.isVar()) {
      return false;
    }
    Literal literal = (Literal) value;
    Literal core = literal.isVar() ? literal.copy() : new LiteralImpl(literal);
    if (variable.negated() && !literal.negated() && !literal.isVar()) {
      return false;
    }
    if (variable.negated()) {
      core.setNegated(Literal.LPos);
    }
    if (hasNamespace && !unifiesNoUndo(variable.getNS(), literal.getNS())) {
      return false;
    }
    if (variable.getAnnots() != null) {
      core.clearAnnots();
      ListTerm own = variable.getAnnots();
      ListTerm others = literal.getAnnots();
      if (!(isOnLeft ? unifyAnnotations(own, others) : unifyAnnotations(others, own))) {
        return false;
      }
    }
    return bind(variable, hasNamespace ? core.cloneNS(Literal.DefaultNS) : (Term) core);
  }

  private boolean unifyStructures(Literal left, Literal right) {
    if (!left.getFunctor().equals(right.getFunctor()) || left.negated() != right.negated()
        || left.getArity() != right.getArity()
        || left.getNS() != right.getNS() && !unifiesNoUndo(left.getNS(), right.getNS())) {
      return false;
    }
    for (int index = 0; index < left.getArity(); index++) {
      if (!unifiesNoUndo(left.getTerm(index), right.getTerm(index))) {
        return false;
      }
    }
    return true;
  }

  private boolean unifyLists(ListTerm first, ListTerm second) {
    ListTerm left = first;
    ListTerm right = second;
    while (!left.isEmpty() && !right.isEmpty()) {
      if (!unifiesNoUndo(left.getTerm(), right.getTerm())) {
        return false;
      }
      if (left.isEnd() || right.isEnd()) {
        return unifiesNoUndo(((Literal) left).getTerm(1), ((Literal) right).getTerm(1));
      }
      left = left.getNext();
      right = right.getNext();
    }
    return left.isEmpty() && right.isEmpty();
  }

  /** Either may be null. A tail on the left takes what is left over on the right. */
  private boolean unifyAnnotations(ListTerm wanted, ListTerm present) {
    return wanted == null || matchEach(wanted.getAsList(), wanted.getTail(),
        present != null ? present.getAsList() : List.of(),
        present != null ? present.getTail() : null);
  }

  private boolean matchEach(List<Term> wanted, VarTerm rest, List<Term> present, VarTerm more) {
    if (wanted.isEmpty()) {
      return rest == null || unifiesNoUndo(rest, ASSyntax.createList(present));
    }
    Binding before = newest;
    for (int index = 0; index < present.size(); index++) {
      List<Term> others = new ArrayList<>(present);
      if (unifiesNoUndo(wanted.get(0), others.remove(index))
          && matchEach(wanted.subList(1, wanted.size()), rest, others, more)) {
        return true;
      }
      newest = before;
    }
    return more != null && unifiesNoUndo(more, ASSyntax.createList(wanted));
  }

  /** [map(Variable, Value), ...] */
  public Term getAsTerm() {
    ListTerm entries = new ListTermImpl();
    asMap().forEach((key, value) -> entries.append(ASSyntax.createStructure("map", key, value)));
    return entries;
  }

  @Override
  public Unifier clone() {
    Unifier copy = new Unifier();
    copy.newest = newest;
    return copy;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Unifier unifier && asMap().equals(unifier.asMap());
  }

  @Override
  public int hashCode() {
    return asMap().hashCode();
  }

  @Override
  public String toString() {
    return asMap().toString();
  }
}
