import jason.NoValueException;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.NumberTerm;
import jason.asSyntax.Structure;
import jason.environment.Environment;

/** Everyone perceives cash(Amount), and may deposit(Amount). */
public class Till extends Environment {
  private double cash;

  @Override
  public void init(String[] args) {
    add(Double.parseDouble(args[0]));
  }

  /** Giving false, or throwing, fails the agent's goal. */
  @Override
  public boolean executeAction(String agent, Structure action) {
    if (!action.getFunctor().equals("deposit")) {
      return false;
    }
    try {
      add(((NumberTerm) action.getTerm(0)).solve());
      return true;
    } catch (NoValueException e) {
      return false;
    }
  }

  private synchronized void add(double amount) {
    cash += amount;
    clearPercepts();
    addPercept(ASSyntax.createLiteral("cash", ASSyntax.createNumber(cash)));
  }
}
