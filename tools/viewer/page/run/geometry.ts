// Points on the floor, in metres. A heading is in radians, anticlockwise from +x.
import type { Point } from "./terms";

export interface Area {
  least: Point;
  most: Point;
}

export function radians(degrees: number): number {
  return (degrees * Math.PI) / 180;
}

export function distance(from: Point, to: Point): number {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

export function bearing(from: Point, to: Point): number {
  return Math.atan2(to[1] - from[1], to[0] - from[0]);
}

/** The point that far ahead, and to the left, of one who stands at `from`. */
export function offset(from: Point, heading: number, ahead: number, left = 0): Point {
  const [cosine, sine] = [Math.cos(heading), Math.sin(heading)];
  return [from[0] + ahead * cosine - left * sine, from[1] + ahead * sine + left * cosine];
}

/** The reverse of `offset`. */
export function seenFrom(from: Point, heading: number, to: Point): [ahead: number, left: number] {
  const [ahead, left] = offset([0, 0], -heading, to[0] - from[0], to[1] - from[1]);
  return [ahead, left];
}

export function middle({ least, most }: Area): Point {
  return [(least[0] + most[0]) / 2, (least[1] + most[1]) / 2];
}

export function widened({ least, most }: Area, by: number): Area {
  return { least: [least[0] - by, least[1] - by], most: [most[0] + by, most[1] + by] };
}

/** The same object if it has the point already. */
export function including(area: Area | undefined, [x, y]: Point): Area {
  if (!area) return { least: [x, y], most: [x, y] };
  const { least, most } = area;
  if (x >= least[0] && x <= most[0] && y >= least[1] && y <= most[1]) return area;
  return {
    least: [Math.min(x, least[0]), Math.min(y, least[1])],
    most: [Math.max(x, most[0]), Math.max(y, most[1])],
  };
}

export function lengthOf(route: readonly Point[]): number {
  return route.reduce((sum, point, index) => sum + distance(route[index - 1] ?? point, point), 0);
}

/** Undefined for a route that goes nowhere. */
export function along(
  route: readonly Point[], metres: number,
): { at: Point; heading: number } | undefined {
  let reached;
  for (const [index, to] of route.entries()) {
    const from = route[index - 1] ?? to;
    const leg = distance(from, to);
    if (leg === 0) continue;
    const heading = bearing(from, to);
    reached = { at: offset(from, heading, Math.min(metres, leg)), heading };
    metres -= leg;
    if (metres <= 0) break;
  }
  return reached;
}

export function isInside([x, y]: Point, corners: readonly Point[]): boolean {
  const crossings = corners.filter((to, index) => {
    const from = corners.at(index - 1) ?? to;
    if (from[1] > y === to[1] > y) return false;
    return x < from[0] + ((to[0] - from[0]) * (y - from[1])) / (to[1] - from[1]);
  });
  return crossings.length % 2 === 1;
}
