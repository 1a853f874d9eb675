// The agents of a grid, a plane or a network, from the frames that docs/scene.md describes.
import type { Entry } from "./records";
import { listOf, numberOf, objectsOf, wordsOf, type Point } from "./terms";

export type Published = number | string;

export interface Grid {
  width: number;
  height: number;
  isHexagonal: boolean;
}

const MOST_IDS = 2 ** 24;
const MOST_CELLS = 1e8;

function isId(field: unknown): field is number {
  return Number.isInteger(field) && Number(field) >= 0 && Number(field) < MOST_IDS;
}

function sizeOf(field: unknown): Point | undefined {
  const [width = 0, height = 0] = listOf(field).map(numberOf);
  return width > 0 && height > 0 ? [width, height] : undefined;
}

function gridOf({ squares, hexagons }: Entry): Grid | undefined {
  const [width = 0, height = 0] = sizeOf(squares ?? hexagons) ?? [];
  if (!isId(width) || !isId(height) || !width || width * height > MOST_CELLS) return undefined;
  return { width, height, isHexagonal: squares === undefined };
}

/** Each array is by the agents' ids. */
export class Spaces {
  grid?: Grid;
  plane?: Point;
  hasNetwork = false;
  names: (string | undefined)[] = [];
  cells: (number | undefined)[] = [];
  x: (number | undefined)[] = [];
  y: (number | undefined)[] = [];
  isNode: boolean[] = [];
  published = new Map<string, (Published | undefined)[]>();
  layers = new Map<string, Float64Array>();
  #links = new Set<number>();

  get linkCount(): number {
    return this.#links.size;
  }

  /** Nearly always another number for other links. */
  get linkDigest(): number {
    let digest = 0;
    for (const link of this.#links) digest += Math.sin(link % 1_000_003);
    return digest;
  }

  forEachLink(visit: (one: number, other: number) => void): void {
    for (const link of this.#links) visit(Math.floor(link / MOST_IDS), link % MOST_IDS);
  }

  apply(frame: Entry): void {
    this.grid = gridOf(frame);
    this.plane = sizeOf(frame.plane);
    this.hasNetwork = frame.nodes !== undefined;
    const ids = listOf(frame.ids);
    const copy = <Item>(field: unknown, into: Item[], read: (item: unknown) => Item): void => {
      const items = listOf(field);
      ids.forEach((id, index) => isId(id) && (into[id] = read(items[index])));
    };
    copy(frame.names, this.names, (name) => (name ? wordsOf(name) : undefined));
    copy(frame.cells, this.cells, numberOf);
    copy(frame.x, this.x, numberOf);
    copy(frame.y, this.y, numberOf);
    copy(frame.nodes, this.isNode, (flag) => flag === 1);
    const columns = new Map(
      objectsOf(frame.published).map(({ key, values }) => [wordsOf(key), values]));
    for (const key of columns.keys()) if (!this.published.has(key)) this.published.set(key, []);
    for (const [key, values] of this.published) {
      copy(columns.get(key), values, (item) =>
        item === undefined || Array.isArray(item) ? undefined : (numberOf(item) ?? wordsOf(item)));
    }
    this.#changeLinks(frame.unlinked, (link) => this.#links.delete(link));
    this.#changeLinks(frame.linked, (link) => this.#links.add(link));
    for (const layer of objectsOf(frame.layers)) this.#changeLayer(layer);
  }

  #changeLinks(field: unknown, change: (link: number) => void): void {
    const ends = listOf(field);
    for (let index = 0; index + 1 < ends.length; index += 2) {
      const [one, other] = [ends[index], ends[index + 1]];
      if (isId(one) && isId(other)) change(Math.min(one, other) * MOST_IDS + Math.max(one, other));
    }
  }

  #changeLayer({ name, cells, values }: Record<string, unknown>): void {
    const numbers = listOf(values).map((each) => numberOf(each) ?? NaN);
    const layer = this.layers.get(wordsOf(name));
    if (cells === undefined) this.layers.set(wordsOf(name), Float64Array.from(numbers));
    else if (layer)
      listOf(cells).forEach((cell, index) => (layer[Number(cell)] = numbers[index] ?? NaN));
  }
}

/** Keeps the frames, and plays them from the nearest whole one. */
export class SpaceLog {
  #frames: Entry[] = [];
  #spaces = new Spaces();
  #applied = 0;
  #changes = 0;

  /** A live run never goes back, so it needs no frame before the last whole one. */
  constructor(private readonly keepsAll: boolean) {}

  get isEmpty(): boolean {
    return this.#frames.length === 0;
  }

  /** It rises whenever `at` has something new. */
  get version(): number {
    return this.#changes;
  }

  add(frame: Entry): void {
    if (!gridOf(frame) && !sizeOf(frame.plane) && frame.nodes === undefined) return;
    if (frame.whole === true && !this.keepsAll) [this.#frames, this.#applied] = [[], 0];
    this.#frames.push(frame);
  }

  at(time: number): Spaces {
    const wanted = this.#frames.findLastIndex(({ t }) => t <= time) + 1;
    if (wanted === this.#applied) return this.#spaces;
    const start = this.#frames.findLastIndex(({ whole, t }) => whole === true && t <= time);
    if (wanted < this.#applied || start >= this.#applied)
      [this.#spaces, this.#applied] = [new Spaces(), Math.max(0, start)];
    for (const frame of this.#frames.slice(this.#applied, wanted)) this.#spaces.apply(frame);
    this.#applied = wanted;
    this.#changes++;
    return this.#spaces;
  }
}
