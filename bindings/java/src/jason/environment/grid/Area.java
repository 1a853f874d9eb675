package jason.environment.grid;

import java.io.Serializable;
import java.util.Objects;

/** A rectangle of cells, with its top left and bottom right ones. */
public final class Area implements Serializable {
  public final Location tl;
  public final Location br;

  public Area(int left, int top, int right, int bottom) {
    this(new Location(left, top), new Location(right, bottom));
  }

  public Area(Location topLeft, Location bottomRight) {
    tl = topLeft;
    br = bottomRight;
  }

  public boolean contains(Location cell) {
    return cell.isInArea(tl, br);
  }

  public Location center() {
    return new Location((tl.x + br.x) / 2, (tl.y + br.y) / 2);
  }

  /** Zero for a cell inside. */
  public int chebyshevDistanceToBorder(Location cell) {
    return cell.distanceChebyshev(new Location(Math.max(tl.x, Math.min(cell.x, br.x)),
        Math.max(tl.y, Math.min(cell.y, br.y))));
  }

  public int distanceMaxBorder(Location cell) {
    return chebyshevDistanceToBorder(cell);
  }

  @Override
  public int hashCode() {
    return Objects.hash(tl, br);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Area area && tl.equals(area.tl) && br.equals(area.br);
  }

  @Override
  public Object clone() {
    return new Area(tl.x, tl.y, br.x, br.y);
  }

  @Override
  public String toString() {
    return tl + ":" + br;
  }
}
