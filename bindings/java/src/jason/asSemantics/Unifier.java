package jason.asSemantics;

import jason.asSyntax.ASSyntax;
import jason.asSyntax.ListTerm;
import jason.asSyntax.ListTermImpl;
import jason.asSyntax.Literal;
import jason.asSyntax.LiteralImpl;
import jason.asSyntax.Term;
import jason.asSyntax.Trigger;
import jason.asSyntax.VarTerm;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Bindings of variables. A term's annotations must be among those of the term on its right. */
public class Unifier implements Cloneable, Iterable<VarTerm>, Serializable {
  protected Map<VarTerm, Term> function = new LinkedHashMap<>();

  /** Null if it is unbound. */
  public Term get(String name) {
    return get(new VarTerm(name));
  }

  /** Null if it is unbound. */
  public Term get(VarTerm variable) {
    return function.get(deref(variable));
  }

  /** The variable that stands for this one and all that it has been unified with. */
  public VarTerm deref(VarTerm variable) {
    VarTerm last = variable;
    while (function.get(last) instanceof VarTerm next) {
      last = next;
    }
    return last;
  }

  public VarTerm getVarFromValue(Term value) {
    return function.keySet().stream().filter(each -> function.get(each).equals(value)).findFirst()
        .orElse(null);
  }

  public Term remove(VarTerm variable) {
    return function.remove(variable);
  }

  public void clear() {
    function.clear();
  }

  public int size() {
    return function.size();
  }

  @Override
  public Iterator<VarTerm> iterator() {
    return function.keySet().iterator();
  }

  public void bind(VarTerm variable, VarTerm other) {
    if (!deref(other).equals(variable)) {
      function.put(plain(variable), plain(other));
    }
  }

  /** Refuses a value that holds the variable itself. */
  public boolean bind(VarTerm variable, Term value) {
    if (value instanceof VarTerm other) {
      bind(variable, other);
    } else if (value.isGround() || !value.hasVar(variable, this)) {
      function.put(plain(variable), value);
    } else {
      return false;
    }
    return true;
  }

  private static VarTerm plain(VarTerm variable) {
    boolean isPlain = !variable.negated() && variable.getAnnots() == null;
    return isPlain ? variable : ASSyntax.createVar(variable.getFunctor());
  }

  /** Adds the other's bindings. */
  public void compose(Unifier other) {
    other.function.forEach(this::unifies);
  }

  public boolean unifies(Trigger left, Trigger right) {
    return left.sameType(right) && unifies(left.getLiteral(), right.getLiteral());
  }

  /** Binds nothing if it fails. */
  public boolean unifies(Term left, Term right) {
    int size = function.size();
    return unifiesNoUndo(left, right) || undoAfter(size);
  }

  /** Unifying only adds bindings, and the map keeps them in order. */
  private boolean undoAfter(int size) {
    if (function.size() > size) {
      new ArrayList<>(function.keySet()).subList(size, function.size()).forEach(function::remove);
    }
    return false;
  }

  public boolean unifiesNoUndo(Trigger left, Trigger right) {
    return left.sameType(right) && unifiesNoUndo(left.getLiteral(), right.getLiteral());
  }

  public boolean unifiesNoUndo(Term first, Term second) {
    Term left = first.isVar() || first.isArithExpr() ? first.capply(this) : first;
    Term right = second.isVar() || second.isArithExpr() ? second.capply(this) : second;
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

  /** What the variable is written with, such as ~ or annotations, is no part of its value. */
  private boolean unifyVariable(VarTerm variable, Term value, boolean isOnLeft) {
    boolean hasNamespace = !variable.getNS().equals(Literal.DefaultNS);
    if (!variable.negated() && variable.getAnnots() == null && !hasNamespace) {
      return bind(variable, value.isVar() ? value : value.clone());
    }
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
    int size = function.size();
    for (int index = 0; index < present.size(); index++) {
      List<Term> others = new ArrayList<>(present);
      if (unifiesNoUndo(wanted.get(0), others.remove(index))
          && matchEach(wanted.subList(1, wanted.size()), rest, others, more)) {
        return true;
      }
      undoAfter(size);
    }
    return more != null && unifiesNoUndo(more, ASSyntax.createList(wanted));
  }

  /** [map(Variable, Value), ...] */
  public Term getAsTerm() {
    ListTerm entries = new ListTermImpl();
    function.forEach((key, value) -> entries.append(ASSyntax.createStructure("map", key, value)));
    return entries;
  }

  @Override
  public Unifier clone() {
    Unifier copy = new Unifier();
    copy.function.putAll(function);
    return copy;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Unifier unifier && function.equals(unifier.function);
  }

  @Override
  public int hashCode() {
    return function.hashCode();
  }

  @Override
  public String toString() {
    return function.toString();
  }
}
