package jason.environment.grid;

import java.io.Serializable;
import java.util.Objects;

/** A cell of a grid. */
public final class Location implements Serializable {
  public int x;
  public int y;

  public Location(int x, int y) {
    this.x = x;
    this.y = y;
  }

  public int distance(Location other) {
    return distanceManhattan(other);
  }

  public int distanceManhattan(Location other) {
    return Math.abs(x - other.x) + Math.abs(y - other.y);
  }

  public double distanceEuclidean(Location other) {
    double across = x - other.x;
    double down = y - other.y;
    return Math.sqrt(across * across + down * down);
  }

  public int distanceChebyshev(Location other) {
    return Math.max(Math.abs(x - other.x), Math.abs(y - other.y));
  }

  public int maxBorder(Location other) {
    return distanceChebyshev(other);
  }

  public boolean isInArea(Location topLeft, Location bottomRight) {
    return x >= topLeft.x && x <= bottomRight.x && y >= topLeft.y && y <= bottomRight.y;
  }

  public boolean isInArea(Area area) {
    return area.contains(this);
  }

  /** It is one of the eight cells around, or this one. */
  public boolean isNeigbour(Location other) {
    return distanceChebyshev(other) <= 1;
  }

  @Override
  public int hashCode() {
    return Objects.hash(x, y);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Location cell && x == cell.x && y == cell.y;
  }

  @Override
  public Object clone() {
    return new Location(x, y);
  }

  @Override
  public String toString() {
    return x + "," + y;
  }
}
