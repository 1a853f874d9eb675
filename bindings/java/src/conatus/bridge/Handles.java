package conatus.bridge;

import jason.asSyntax.ObjectTerm;
import jason.asSyntax.Term;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** The Java objects that agents hold, by number. One object has one number. */
final class Handles {
  private static final class Loan {
    private Term term;
    private int number;
    private long sendings; // Those that C++ has not yet given back.
  }

  private static final Map<Object, Loan> BY_OBJECT = new IdentityHashMap<>();
  private static final Map<Integer, Loan> BY_NUMBER = new HashMap<>();
  private static int lastNumber;

  private Handles() {}

  private static Object objectOf(Term term) {
    return term instanceof ObjectTerm held ? held.getObject() : term;
  }

  static synchronized int lend(Term term) {
    Loan loan = BY_OBJECT.get(objectOf(term));
    if (loan == null) {
      loan = new Loan();
      loan.term = term;
      do {
        loan.number = ++lastNumber;
      } while (BY_NUMBER.putIfAbsent(loan.number, loan) != null);
      BY_OBJECT.put(objectOf(term), loan);
    }
    loan.sendings++;
    return loan.number;
  }

  static synchronized Term find(int number) {
    return BY_NUMBER.get(number).term;
  }

  /** The list has each number, and how often C++ received it. */
  static synchronized void release(List<Term> released) {
    for (Iterator<Term> each = released.iterator(); each.hasNext();) {
      Loan loan = BY_NUMBER.get((int) Records.number(each.next()));
      loan.sendings -= (long) Records.number(each.next());
      if (loan.sendings == 0) {
        BY_NUMBER.remove(loan.number);
        BY_OBJECT.remove(objectOf(loan.term));
      }
    }
  }
}
