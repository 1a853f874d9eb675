import jason.asSyntax.ASSyntax;
import jason.asSyntax.Literal;
import jason.asSyntax.Structure;
import jason.environment.Environment;

/** step(Place) moves a runner. */
public class Track extends Environment {
  @Override
  public void init(String[] args) {
    for (int runner = 1; runner <= 10; runner++) {
      addPercept("runner" + runner, Literal.parseLiteral("at(0)"));
    }
  }

  @Override
  public boolean executeAction(String agent, Structure action) {
    clearPercepts(agent);
    addPercept(agent, ASSyntax.createLiteral("at", action.getTerm(0)));
    return true;
  }
}
