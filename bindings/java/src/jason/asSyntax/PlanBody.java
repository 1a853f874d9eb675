package jason.asSyntax;

/** One formula of a body, and so the body from there on. */
public interface PlanBody extends Term {
  /** Its {@code toString} is how it is written. */
  enum BodyType {
    none(""), action(""), internalAction(""), achieve("!"), test("?"), addBel("+"),
    addBelNewFocus("++"), addBelBegin("+<"), addBelEnd("+>"), delBel("-"), delBelNewFocus("--"),
    delAddBel("-+"), achieveNF("!!"), constraint("");

    private final String spelling;

    BodyType(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  BodyType getBodyType();

  void setBodyType(BodyType type);

  /** Null if the body is empty. */
  Term getBodyTerm();

  void setBodyTerm(Term term);

  /** Null after the last. */
  PlanBody getBodyNext();

  void setBodyNext(PlanBody next);

  /** The first formula alone. */
  PlanBody getHead();

  PlanBody getLastBody();

  boolean isEmptyBody();

  int getPlanSize();

  /** A term is written in braces. */
  boolean isBodyTerm();

  void setAsBodyTerm(boolean isInBraces);

  boolean add(PlanBody more);

  boolean add(int index, PlanBody more);

  Term removeBody(int index);

  PlanBody clonePB();
}
