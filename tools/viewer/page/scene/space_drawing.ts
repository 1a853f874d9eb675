// Where the agents of one space are, and how it is drawn. All lengths are in the space's own units.
import type { Grid, Spaces } from "../run/spaces";
import type { Point } from "../run/terms";
import { theme } from "./canvas";
import { GOLDEN_ANGLE, onCircle } from "./network_layout";
import type { LayerShading, Shading } from "./shades";

const HEXAGON_ROW = Math.sqrt(3) / 2;
const PIXELS_FOR_CIRCLES = 2.5;
const PIXELS_FOR_CELL_EDGES = 12;
const MOST_LINKS = 5000;

export interface SpaceMap {
  description: string;
  size: Point;
  places: Map<number, Point>;
  /** Of an agent. */
  radius: number;
  grid?: Grid;
  /** The places are only those of a drawing of the network. */
  isLayout?: boolean;
}

function centreOf({ width, isHexagonal }: Grid, cell: number): Point {
  const [x, y] = [cell % width, Math.floor(cell / width)];
  return isHexagonal ? [x + 0.5 + (y % 2) / 2, (y + 2 / 3) * HEXAGON_ROW] : [x + 0.5, y + 0.5];
}

/** Agents that share a cell are fanned out within it. */
export function mapOfGrid({ cells }: Spaces, grid: Grid): SpaceMap {
  const places = new Map<number, Point>();
  const crowds = new Map<number, number>();
  let largest = 1;
  cells.forEach((cell) => {
    if (cell === undefined) return;
    largest = Math.max(largest, crowds.set(cell, (crowds.get(cell) ?? 0) + 1).get(cell) ?? 0);
  });
  const placed = new Map<number, number>();
  cells.forEach((cell, id) => {
    if (cell === undefined) return;
    const [x, y] = centreOf(grid, cell);
    const crowd = crowds.get(cell) ?? 1;
    const rank = crowd === 1 ? 0 : (placed.set(cell, (placed.get(cell) ?? 0) + 1).get(cell) ?? 0);
    const [dx, dy] = onCircle(0.3 * Math.sqrt(rank / crowd), rank * GOLDEN_ANGLE);
    places.set(id, [x + dx, y + dy]);
  });
  const { width, height, isHexagonal } = grid;
  return {
    description: `A ${isHexagonal ? "hexagonal " : ""}grid of ${width} by ${height}`,
    size: isHexagonal ? [width + 0.5, (height + 1 / 3) * HEXAGON_ROW] : [width, height],
    places, radius: largest > 1 ? 0.2 : 0.44, grid,
  };
}

function radiusAmong(count: number, [width, height]: Point): number {
  return Math.min(0.2 * Math.sqrt((width * height) / (count || 1)), Math.max(width, height) / 60);
}

export function mapOfPlane(spaces: Spaces, size: Point): SpaceMap {
  const places = new Map<number, Point>();
  spaces.x.forEach((x, id) => x === undefined || places.set(id, [x, spaces.y[id] ?? 0]));
  const [width, height] = size.map((side) => Number(side.toPrecision(4)));
  const radius = radiusAmong(places.size, size);
  return { description: `A plane of ${width} by ${height}`, size, places, radius };
}

export function mapOfNetwork(spaces: Spaces, layout: Map<number, Point>): SpaceMap {
  const places = new Map([...layout].filter(([id]) => spaces.isNode[id]));
  return {
    description: `A network of ${spaces.linkCount} links`,
    isLayout: true, size: [1, 1], places, radius: radiusAmong(places.size, [1, 1]),
  };
}

/** `scale` is the pixels to a unit, and `visible` the corners of what can be seen. */
export interface Camera {
  pen: CanvasRenderingContext2D;
  scale: number;
  visible: [least: Point, most: Point];
}

function drawLayer({ pen }: Camera, grid: Grid, { picture }: LayerShading): void {
  pen.imageSmoothingEnabled = false;
  if (!grid.isHexagonal) return pen.drawImage(picture, 0, 0);
  for (let y = 0; y < grid.height; y++) {
    const top = (y + 1 / 6) * HEXAGON_ROW;
    pen.drawImage(picture, 0, y, grid.width, 1, (y % 2) / 2, top, grid.width, HEXAGON_ROW);
  }
}

/** Each one that can be seen, with its outline. */
function drawCells(camera: Camera, grid: Grid, layer?: LayerShading): void {
  const { pen, scale, visible: [least, most] } = camera;
  const row = grid.isHexagonal ? HEXAGON_ROW : 1;
  const corners = grid.isHexagonal
    ? [1, 3, 5, 7, 9, 11].map((hour) => onCircle(1 / Math.sqrt(3), (hour * Math.PI) / 6))
    : [1, 3, 5, 7].map((eighth) => onCircle(Math.SQRT1_2, (eighth * Math.PI) / 4));
  const ground = theme("raised");
  pen.strokeStyle = theme("line");
  pen.lineWidth = 1 / scale;
  const end = Math.min(grid.height, most[1] / row);
  for (let y = Math.max(0, Math.floor(least[1] / row) - 1); y < end; y++) {
    for (let x = Math.max(0, Math.floor(least[0]) - 1); x < Math.min(grid.width, most[0]); x++) {
      const cell = y * grid.width + x;
      const centre = centreOf(grid, cell);
      pen.beginPath();
      for (const [dx, dy] of corners) pen.lineTo(centre[0] + dx, centre[1] + dy);
      pen.closePath();
      pen.fillStyle = layer?.colourOf(cell) ?? ground;
      pen.fill();
      pen.stroke();
    }
  }
}

export function drawGround(camera: Camera, { size, grid }: SpaceMap, layer?: LayerShading): void {
  if (grid && camera.scale >= PIXELS_FOR_CELL_EDGES) return drawCells(camera, grid, layer);
  camera.pen.fillStyle = theme("raised");
  camera.pen.fillRect(0, 0, ...size);
  if (grid && layer) drawLayer(camera, grid, layer);
}

/** Of very many in sight, it draws a faint sample. With `only`, it draws that agent's, brightly. */
export function drawLinks(
  { pen, scale, visible: [least, most] }: Camera, spaces: Spaces, { places }: SpaceMap,
  only?: number,
): void {
  const isInSight = ([x, y]: Point): boolean =>
    x >= least[0] && x <= most[0] && y >= least[1] && y <= most[1];
  const wanted: [Point, Point][] = [];
  spaces.forEachLink((one, other) => {
    if (only !== undefined && one !== only && other !== only) return;
    const [from, to] = [places.get(one), places.get(other)];
    if (from && to && (isInSight(from) || isInSight(to))) wanted.push([from, to]);
  });
  const stride = Math.ceil(wanted.length / MOST_LINKS);
  pen.globalAlpha = only === undefined ? Math.min(0.6, 3.5 / Math.sqrt(wanted.length)) : 1;
  pen.strokeStyle = theme(only === undefined ? "faint" : "text");
  pen.lineWidth = 1 / scale / (only === undefined ? devicePixelRatio : 1);
  for (const [from, to] of wanted.filter((_, index) => index % stride === 0)) {
    pen.beginPath();
    pen.moveTo(...from);
    pen.lineTo(...to);
    pen.stroke();
  }
  pen.globalAlpha = 1;
}

/** The rarest colour goes on top. */
export function drawAgents(
  camera: Camera, { places, radius, grid }: SpaceMap, { groups }: Shading,
): void {
  const { pen, scale, visible: [least, most] } = camera;
  const isRound = radius * scale >= PIXELS_FOR_CIRCLES;
  const half = isRound ? radius : Math.max(grid && radius > 0.4 ? 0.5 : radius, 1 / scale);
  for (const [colour, ids] of [...groups].sort(([, one], [, other]) => other.length - one.length)) {
    pen.fillStyle = colour;
    for (const id of ids) {
      const [x = 0, y = 0] = places.get(id) ?? [];
      if (x < least[0] - half || x > most[0] + half || y < least[1] - half || y > most[1] + half)
        continue;
      if (!isRound) {
        pen.fillRect(x - half, y - half, 2 * half, 2 * half);
        continue;
      }
      pen.beginPath();
      pen.arc(x, y, half, 0, 2 * Math.PI);
      pen.fill();
    }
  }
}
