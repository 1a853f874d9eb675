package jason.asSyntax;

import conatus.syntax.Printer;
import jason.asSemantics.Unifier;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** A chain of formulas. */
public class PlanBodyImpl extends Structure implements PlanBody, Iterable<PlanBody> {
  private BodyType type;
  private Term formula;
  private PlanBody next;
  private boolean isTerm;

  public PlanBodyImpl() {
    this(BodyType.none, null);
  }

  public PlanBodyImpl(BodyType type, Term formula) {
    super(";");
    this.type = type;
    this.formula = formula;
  }

  @Override
  public BodyType getBodyType() {
    return type;
  }

  @Override
  public void setBodyType(BodyType wanted) {
    type = wanted;
  }

  @Override
  public Term getBodyTerm() {
    return formula;
  }

  @Override
  public void setBodyTerm(Term term) {
    formula = term;
  }

  @Override
  public PlanBody getBodyNext() {
    return next;
  }

  @Override
  public void setBodyNext(PlanBody rest) {
    next = rest;
  }

  @Override
  public PlanBody getHead() {
    return new PlanBodyImpl(type, formula);
  }

  @Override
  public PlanBody getLastBody() {
    return next != null ? next.getLastBody() : this;
  }

  @Override
  public boolean isEmptyBody() {
    return formula == null;
  }

  @Override
  public int getPlanSize() {
    return isEmptyBody() ? 0 : 1 + (next != null ? next.getPlanSize() : 0);
  }

  @Override
  public boolean isBodyTerm() {
    return isTerm;
  }

  @Override
  public void setAsBodyTerm(boolean isInBraces) {
    isTerm = isInBraces;
  }

  @Override
  public boolean add(PlanBody more) {
    return add(getPlanSize(), more);
  }

  @Override
  public boolean add(int index, PlanBody more) {
    if (more == null || more.isEmptyBody()) {
      return true;
    }
    if (index > 0 && !isEmptyBody()) {
      next = next != null ? next : new PlanBodyImpl();
      return next.add(index - 1, more);
    }
    PlanBody added = more.clonePB();
    if (!isEmptyBody()) {
      PlanBody moved = getHead();
      moved.setBodyNext(next);
      added.getLastBody().setBodyNext(moved);
    }
    become(added);
    return true;
  }

  @Override
  public Term removeBody(int index) {
    if (index == 0) {
      Term removed = formula;
      become(next != null ? next : new PlanBodyImpl());
      return removed;
    }
    Term removed = next.removeBody(index - 1);
    next = next.isEmptyBody() ? null : next;
    return removed;
  }

  private void become(PlanBody other) {
    type = other.getBodyType();
    formula = other.getBodyTerm();
    next = other.getBodyNext();
  }

  @Override
  public Iterator<PlanBody> iterator() {
    return Stream.<PlanBody>iterate(this, step -> step != null && !step.isEmptyBody(),
        PlanBody::getBodyNext).iterator();
  }

  @Override
  public List<Term> getTerms() {
    List<Term> terms = new ArrayList<>();
    for (PlanBody step : this) {
      terms.add(new StringTermImpl(step.getBodyType().toString()));
      terms.add(step.getBodyTerm());
    }
    return terms;
  }

  @Override
  public PlanBody clone() {
    return capply(null);
  }

  @Override
  public PlanBody clonePB() {
    return clone();
  }

  @Override
  public PlanBody capply(Unifier unifier) {
    PlanBodyImpl copy = new PlanBodyImpl(type, isEmptyBody() ? null : copyOf(formula, unifier));
    copy.next = next != null ? (PlanBody) copyOf(next, unifier) : null;
    copy.isTerm = isTerm;
    return copy;
  }

  @Override
  public String toString() {
    return Printer.showCode(this, isTerm);
  }
}
