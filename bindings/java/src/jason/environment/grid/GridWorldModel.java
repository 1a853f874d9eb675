package jason.environment.grid;

import conatus.bridge.Engine;
import conatus.bridge.GridTrace;
import conatus.bridge.StandIns;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;

/** Cells that hold objects, each a bit. A subclass's own start at 8. Agents go by number. */
public class GridWorldModel {
  public static final int CLEAN = 0;
  public static final int AGENT = 2;
  public static final int OBSTACLE = 4;

  protected int width;
  protected int height;
  protected int[][] data;
  protected Location[] agPos;
  protected GridWorldView view;
  protected Random random = StandIns.newRandom();

  protected GridWorldModel(int width, int height, int agents) {
    this.width = width;
    this.height = height;
    data = new int[width][height];
    agPos = new Location[agents];
    for (int agent = 0; agent < agents; agent++) {
      agPos[agent] = new Location(-1, -1);
    }
    showInViewer(false);
  }

  /** The viewer shows the first model that is made, until one has a view. */
  final void showInViewer(boolean hasView) {
    if (Engine.isTraced()) {
      GridTrace.offer(getClass(), () -> data, () -> agPos, hasView);
    }
  }

  public void setView(GridWorldView shownIn) {
    view = shownIn;
  }

  public int getWidth() {
    return width;
  }

  public int getHeight() {
    return height;
  }

  public int getNbOfAgs() {
    return agPos.length;
  }

  public boolean inGrid(Location cell) {
    return inGrid(cell.x, cell.y);
  }

  public boolean inGrid(int x, int y) {
    return x >= 0 && x < width && y >= 0 && y < height;
  }

  public boolean hasObject(int objects, Location cell) {
    return hasObject(objects, cell.x, cell.y);
  }

  /** Any of them. */
  public boolean hasObject(int objects, int x, int y) {
    return inGrid(x, y) && (data[x][y] & objects) != 0;
  }

  public int countObjects(int objects) {
    int count = 0;
    for (int x = 0; x < width; x++) {
      for (int y = 0; y < height; y++) {
        count += hasObject(objects, x, y) ? 1 : 0;
      }
    }
    return count;
  }

  /** Replaces all that the cell holds. */
  public void set(int objects, int x, int y) {
    store(objects, x, y);
  }

  private void store(int objects, int x, int y) {
    data[x][y] = objects;
    if (view != null) {
      view.update(x, y);
    }
  }

  public void add(int objects, Location cell) {
    add(objects, cell.x, cell.y);
  }

  public void add(int objects, int x, int y) {
    store(data[x][y] | objects, x, y);
  }

  /** Fills the rectangle with obstacles. */
  public void addWall(int left, int top, int right, int bottom) {
    for (int x = left; x <= right; x++) {
      for (int y = top; y <= bottom; y++) {
        add(OBSTACLE, x, y);
      }
    }
  }

  public void remove(int objects, Location cell) {
    remove(objects, cell.x, cell.y);
  }

  public void remove(int objects, int x, int y) {
    store(data[x][y] & ~objects, x, y);
  }

  public void removeAll(int objects) {
    for (int x = 0; x < width; x++) {
      for (int y = 0; y < height; y++) {
        remove(objects, x, y);
      }
    }
  }

  /** The cell that it leaves loses its AGENT, even if another agent is there. */
  public void setAgPos(int agent, Location cell) {
    Location left = getAgPos(agent);
    if (left != null) {
      remove(AGENT, left.x, left.y);
    }
    agPos[agent] = cell;
    add(AGENT, cell.x, cell.y);
  }

  public void setAgPos(int agent, int x, int y) {
    setAgPos(agent, new Location(x, y));
  }

  /** A copy, or null if the agent has no place. */
  public Location getAgPos(int agent) {
    Location cell = agent >= 0 && agent < agPos.length ? agPos[agent] : null;
    return cell == null || cell.x == -1 ? null : new Location(cell.x, cell.y);
  }

  public int getAgAtPos(Location cell) {
    return getAgAtPos(cell.x, cell.y);
  }

  /** The first that is there, or -1. */
  public int getAgAtPos(int x, int y) {
    for (int agent = 0; agent < agPos.length; agent++) {
      if (agPos[agent].x == x && agPos[agent].y == y) {
        return agent;
      }
    }
    return -1;
  }

  public boolean isFree(Location cell) {
    return isFree(cell.x, cell.y);
  }

  /** It is in the grid, and has neither an agent nor an obstacle. */
  public boolean isFree(int x, int y) {
    return inGrid(x, y) && (data[x][y] & (AGENT | OBSTACLE)) == 0;
  }

  public boolean isFree(int objects, Location cell) {
    return isFree(objects, cell.x, cell.y);
  }

  /** It is in the grid, and has none of these. */
  public boolean isFree(int objects, int x, int y) {
    return inGrid(x, y) && (data[x][y] & objects) == 0;
  }

  public boolean isFreeOfObstacle(Location cell) {
    return isFreeOfObstacle(cell.x, cell.y);
  }

  public boolean isFreeOfObstacle(int x, int y) {
    return isFree(OBSTACLE, x, y);
  }

  /** One at random, or null if there is none. */
  protected Location getFreePos() {
    return anyCell(this::isFree);
  }

  protected Location getFreePos(int objects) {
    return anyCell(cell -> isFree(objects, cell));
  }

  private Location anyCell(Predicate<Location> fits) {
    List<Location> cells = new ArrayList<>();
    for (int x = 0; x < width; x++) {
      for (int y = 0; y < height; y++) {
        cells.add(new Location(x, y));
      }
    }
    cells.removeIf(fits.negate());
    return cells.isEmpty() ? null : cells.get(random.nextInt(cells.size()));
  }
}
