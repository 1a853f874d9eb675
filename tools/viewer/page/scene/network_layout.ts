// Places the nodes of a network so that those with short paths between them are close. It is
// Brandes and Pich's pivot MDS, whose time grows only with the number of links. A small network is
// then refined by Zheng, Pawar and Goodman's descent on the stress of every pair.
import type { Spaces } from "../run/spaces";
import type { Point } from "../run/terms";

const PIVOTS = 40;
const MOST_TO_REFINE = 800;
const ROUNDS_OF_REFINING = 15;
export const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

type Neighbours = Map<number, number[]>;

/** In the order of their distances. */
function hopsFrom(start: number, neighbours: Neighbours): Map<number, number> {
  const hops = new Map([[start, 0]]);
  for (const [node, count] of hops) {
    for (const other of neighbours.get(node) ?? [])
      if (!hops.has(other)) hops.set(other, count + 1);
  }
  return hops;
}

function dot(one: Float64Array, other: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < one.length; index++) sum += (one[index] ?? 0) * (other[index] ?? 0);
  return sum;
}

function centred(values: Float64Array): Float64Array {
  const mean = values.reduce((sum, each) => sum + each, 0) / values.length;
  return values.map((each) => each - mean);
}

/** The squared distances to pivots that lie far apart, centred both ways. */
function pivotColumns(nodes: number[], neighbours: Neighbours): Float64Array[] {
  const columns: Float64Array[] = [];
  const nearest = new Float64Array(nodes.length).fill(Infinity);
  for (let pivot = 0; columns.length < Math.min(PIVOTS, nodes.length);) {
    const hops = hopsFrom(nodes[pivot] ?? 0, neighbours);
    const column = Float64Array.from(nodes, (node) => (hops.get(node) ?? 0) ** 2);
    column.forEach((each, index) => (nearest[index] = Math.min(nearest[index] ?? 0, each)));
    pivot = nearest.indexOf(nearest.reduce((most, each) => Math.max(most, each), 0));
    columns.push(centred(column));
  }
  const means = nearest.map((_, index) =>
    columns.reduce((sum, column) => sum + (column[index] ?? 0), 0) / columns.length);
  return columns.map((column) => column.map((each, index) => each - (means[index] ?? 0)));
}

/** Each node's place along the two main directions, which power iteration finds. */
function principalAxes(columns: Float64Array[]): Float64Array[] {
  const products = columns.map((one) => Float64Array.from(columns, (other) => dot(one, other)));
  const found: Float64Array[] = [];
  for (const salt of [1, 2]) {
    let axis = Float64Array.from(columns, (_, index) => Math.sin(salt * (index + 1)));
    for (let round = 0; round < 200; round++) {
      const last = axis;
      const grown = Float64Array.from(products, (row) => dot(row, last));
      const [first] = found;
      const overlap = first ? dot(first, grown) : 0;
      const rest = grown.map((each, index) => each - overlap * (first?.[index] ?? 0));
      const length = Math.sqrt(dot(rest, rest)) || 1;
      axis = rest.map((each) => each / length);
    }
    found.push(axis);
  }
  return found.map((axis) => (columns[0] ?? axis).map((_, node) =>
    columns.reduce((sum, column, index) => sum + (column[node] ?? 0) * (axis[index] ?? 0), 0)));
}

export function onCircle(radius: number, angle: number): Point {
  return [radius * Math.cos(angle), radius * Math.sin(angle)];
}

/** Moves each pair toward the length of its path, by less in each round. */
function refine(nodes: number[], neighbours: Neighbours, axes: Float64Array[]): Float64Array[] {
  const hops = nodes.map((node) => {
    const found = hopsFrom(node, neighbours);
    return Uint16Array.from(nodes, (other) => found.get(other) ?? 0);
  });
  const diameter = Math.max(...hops.map((row) => Math.max(...row)));
  const widest = Math.max(...axes.flatMap((axis) => [...axis].map(Math.abs))) || 1;
  const [x = new Float64Array(), y = x] = axes.map((axis, which) => axis.map((each, index) =>
    (each * diameter) / widest / 2 + 0.1 * Math.sin(index * (which + 1))));
  for (let round = 0; round < ROUNDS_OF_REFINING; round++) {
    const step = diameter ** 2 * (0.1 / diameter ** 2) ** (round / (ROUNDS_OF_REFINING - 1));
    for (const [one, row] of hops.entries()) {
      row.forEach((length, other) => {
        const [dx, dy] = [(x[one] ?? 0) - (x[other] ?? 0), (y[one] ?? 0) - (y[other] ?? 0)];
        const apart = Math.sqrt(dx * dx + dy * dy);
        if (apart === 0) return;
        const share = (Math.min(1, step / length ** 2) * (apart - length)) / apart / 2;
        [x[one], y[one]] = [(x[one] ?? 0) - share * dx, (y[one] ?? 0) - share * dy];
        [x[other], y[other]] = [(x[other] ?? 0) + share * dx, (y[other] ?? 0) + share * dy];
      });
    }
  }
  return [centred(x), centred(y)];
}

/** Within the unit circle. */
function layOutComponent(nodes: number[], neighbours: Neighbours): Point[] {
  const isSmall = nodes.length <= MOST_TO_REFINE;
  const axes = principalAxes(pivotColumns(nodes, neighbours));
  const [across = [], down = []] = isSmall ? refine(nodes, neighbours, axes) : axes;
  const polar = nodes.map((_, index) => {
    const [x = 0, y = 0] = [across[index], down[index]];
    return { index, radius: Math.hypot(x, y), angle: Math.atan2(y, x) };
  }).sort((one, other) => one.radius - other.radius);
  const widest = polar.at(-1)?.radius || 1;
  // A random network comes out as a dense knot, which is spread evenly over the disc.
  const isKnot = !isSmall && (polar[polar.length >> 1]?.radius ?? 0) < 0.45 * widest;
  const places: Point[] = [];
  for (const [rank, { index, radius, angle }] of polar.entries())
    places[index] = onCircle(isKnot ? Math.sqrt(rank / polar.length) : radius / widest, angle);
  if (isSmall) return places;
  // Nodes with the same neighbours would hide each other, so they are fanned out.
  const spacing = 0.7 / Math.sqrt(nodes.length);
  const crowds = new Map<string, number>();
  return places.map(([x, y]) => {
    const spot = `${Math.round(x / spacing)},${Math.round(y / spacing)}`;
    const earlier = crowds.get(spot) ?? 0;
    crowds.set(spot, earlier + 1);
    const [dx, dy] = onCircle(spacing * Math.sqrt(earlier), earlier * GOLDEN_ANGLE);
    return [x + dx, y + dy];
  });
}

/** By id, from 0 to 1 each way. The largest component is in the middle, and the rest round it. */
export function layOut(spaces: Spaces): Map<number, Point> {
  const neighbours: Neighbours = new Map();
  spaces.isNode.forEach((isNode, id) => isNode && neighbours.set(id, []));
  spaces.forEachLink((one, other) => {
    if (!neighbours.has(one) || !neighbours.has(other)) return;
    neighbours.get(one)?.push(other);
    neighbours.get(other)?.push(one);
  });
  const components: number[][] = [];
  const unseen = new Set(neighbours.keys());
  for (const node of unseen) {
    components.push([...hopsFrom(node, neighbours).keys()]);
    for (const each of components.at(-1) ?? []) unseen.delete(each);
  }
  components.sort((one, other) => other.length - one.length);

  // Each component gets a disc whose area follows its size, on rings round the first.
  const places = new Map<number, Point>();
  let [inner, outer, angle, extent] = [0, 0, 0, 1];
  for (const nodes of components) {
    const radius = Math.sqrt(nodes.length);
    const room = 1.03 * radius + 1;
    const arc = (): number => 2 * Math.asin(room / (inner + room));
    if (inner === 0 || angle + arc() > 2 * Math.PI) [inner, angle] = [outer, 0];
    const [x, y] = onCircle(inner === 0 ? 0 : inner + room, angle + arc() / 2);
    angle += arc();
    outer = Math.max(outer, inner === 0 ? room : inner + 2 * room);
    const own = nodes.length > 2 ? layOutComponent(nodes, neighbours)
      : nodes.map((_, index) => onCircle((nodes.length - 1) / 2, index * Math.PI));
    for (const [index, [dx, dy]] of own.entries()) {
      const place: Point = [x + radius * dx, y + radius * dy];
      places.set(nodes[index] ?? 0, place);
      extent = Math.max(extent, 1 + Math.abs(place[0]), 1 + Math.abs(place[1]));
    }
  }
  for (const [id, [x, y]] of places) places.set(id, [0.5 + x / extent / 2, 0.5 + y / extent / 2]);
  return places;
}
