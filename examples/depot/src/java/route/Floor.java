package route;

import jason.NoValueException;
import jason.asSyntax.NumberTerm;
import jason.asSyntax.Term;
import jason.environment.grid.GridWorldModel;
import jason.environment.grid.Location;

/** The depot's floor, with a wall down the middle. The viewer draws it. */
public final class Floor extends GridWorldModel {
  public static final int CRATE = 8;
  public static final int BAY = 16;
  public static final Location BAY_CELL = new Location(0, 0);

  private static Floor current;

  private Floor(int width, int height, int forklifts) {
    super(width, height, forklifts);
    add(BAY, BAY_CELL);
    addWall(width / 2, 0, width / 2, height - 3);
    for (int forklift = 0; forklift < forklifts; forklift++) {
      setAgPos(forklift, 0, forklift + 1);
    }
  }

  public static Floor lay(int width, int height, int forklifts) {
    current = new Floor(width, height, forklifts);
    return current;
  }

  static Floor current() {
    return current;
  }

  public static int whole(Term number) {
    try {
      return (int) ((NumberTerm) number).solve();
    } catch (NoValueException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** On an empty cell, which the run's seed chooses. */
  public Location dropCrate() {
    Location cell = getFreePos(CRATE | BAY | OBSTACLE | AGENT);
    add(CRATE, cell);
    return cell;
  }
}
