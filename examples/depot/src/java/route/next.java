package route;

import jason.asSemantics.DefaultInternalAction;
import jason.asSemantics.TransitionSystem;
import jason.asSemantics.Unifier;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.Term;
import jason.environment.grid.Location;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;

/** route.next(FromX, FromY, ToX, ToY, X, Y): X,Y is the first step of a shortest route. */
public class next extends DefaultInternalAction {
  @Override
  public Object execute(TransitionSystem ts, Unifier un, Term[] args) {
    Location from = new Location(Floor.whole(args[0]), Floor.whole(args[1]));
    Location to = new Location(Floor.whole(args[2]), Floor.whole(args[3]));
    // The search goes backwards, so the cell from which it reaches the start is the answer.
    Queue<Location> frontier = new ArrayDeque<>(List.of(to));
    Set<Location> seen = new HashSet<>(frontier);
    while (!frontier.isEmpty()) {
      Location cell = frontier.remove();
      for (Location each : neighboursOf(cell)) {
        if (each.equals(from)) {
          return un.unifies(args[4], ASSyntax.createNumber(cell.x))
              && un.unifies(args[5], ASSyntax.createNumber(cell.y));
        }
        if (Floor.current().isFreeOfObstacle(each) && seen.add(each)) {
          frontier.add(each);
        }
      }
    }
    return false;
  }

  private static List<Location> neighboursOf(Location cell) {
    return List.of(new Location(cell.x + 1, cell.y), new Location(cell.x - 1, cell.y),
        new Location(cell.x, cell.y + 1), new Location(cell.x, cell.y - 1));
  }
}
