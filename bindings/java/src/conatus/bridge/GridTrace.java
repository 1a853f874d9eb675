package conatus.bridge;

import jason.asSyntax.ASSyntax;
import jason.asSyntax.Atom;
import jason.asSyntax.Term;
import jason.environment.grid.GridWorldModel;
import jason.environment.grid.Location;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** Shows a grid model in the viewer. Subclasses write to the cells directly, so it compares. */
public final class GridTrace {
  private static volatile GridTrace current;

  private final Map<Integer, String> labels = new HashMap<>(); // By bit.
  private final Supplier<int[][]> cells;
  private final Supplier<Location[]> agents;
  private final Map<Integer, Location> shownAgents = new HashMap<>();
  private int[][] shownCells;

  private GridTrace(Class<?> model, Supplier<int[][]> cells, Supplier<Location[]> agents) {
    this.cells = cells;
    this.agents = agents;
    learnLabels(model);
  }

  /** A model that is an inner class often has its constants in the outer one. */
  private void learnLabels(Class<?> type) {
    if (type != null) {
      Arrays.stream(type.getDeclaredFields()).sorted(Comparator.comparing(Field::getName))
          .forEach(this::learnLabel);
      learnLabels(type.getSuperclass());
      learnLabels(type.getEnclosingClass());
    }
  }

  public static void offer(Class<?> model, Supplier<int[][]> cells, Supplier<Location[]> agents,
      boolean hasView) {
    if (current == null || hasView) {
      current = new GridTrace(model, cells, agents);
    }
  }

  static boolean isShown() {
    return current != null && !Engine.hasVirtualClock();
  }

  static void update() {
    GridTrace trace = current;
    if (trace != null) {
      trace.updateCells(trace.cells.get());
      trace.updateAgents(trace.agents.get());
    }
  }

  /** An object is named after the constant that has its bit. */
  private void learnLabel(Field field) {
    int modifiers = field.getModifiers();
    if (field.getType() != int.class || !Modifier.isStatic(modifiers)
        || !Modifier.isFinal(modifiers) || !field.trySetAccessible()) {
      return;
    }
    try {
      labels.putIfAbsent(field.getInt(null), field.getName().toLowerCase(Locale.ROOT));
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private void updateCells(int[][] now) {
    int height = now.length > 0 ? now[0].length : 0;
    if (shownCells == null || shownCells.length != now.length
        || now.length > 0 && shownCells[0].length != height) {
      shownCells = new int[now.length][height];
      trace("grid", Records.record("width", now.length), Records.record("height", height));
    }
    for (int x = 0; x < now.length; x++) {
      for (int y = 0; y < height; y++) {
        int object = Integer.lowestOneBit(now[x][y] & ~GridWorldModel.AGENT);
        if (object != shownCells[x][y]) {
          shownCells[x][y] = object;
          trace("grid_cell", Records.record("x", x), Records.record("y", y), object == 0 ? null
              : Records.record("label", labelOf(object)));
        }
      }
    }
  }

  private String labelOf(int object) {
    return object == GridWorldModel.OBSTACLE ? "obstacle"
        : labels.getOrDefault(object, "object " + object);
  }

  /** A model knows its agents only by number. */
  private void updateAgents(Location[] now) {
    for (int agent = 0; agent < now.length; agent++) {
      Location cell = now[agent] == null || now[agent].x < 0 ? null : (Location) now[agent].clone();
      if (!Objects.equals(shownAgents.put(agent, cell), cell)) {
        trace("grid_piece", Records.record("name", new Atom("agent" + agent)),
            cell != null ? Records.record("x", cell.x) : null,
            cell != null ? Records.record("y", cell.y) : null);
      }
    }
  }

  /** A field that is null is left out. */
  private static void trace(String kind, Term... fields) {
    Engine.tell("trace", ASSyntax.createStructure(kind, fields));
  }
}
