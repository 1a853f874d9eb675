// Decides how each thing looks and which way it faces: as its properties say, or else by default.
import type { Floor, Kind, Thing } from "../run/floor";
import { bearing, distance, radians, type Area } from "../run/geometry";
import { listOf, numberOf, textOf, type Point } from "../run/terms";
import { ownColour, Palette } from "./colours";
import { BOX, SHAPES, type Looks, type Shape } from "./shapes";

export interface Styled extends Looks {
  shape: Shape;
}

export interface Fixture extends Styled {
  thing: Thing;
  heading: number;
}

const SHAPES_OF_ROOTS = new Map([
  ["resource", "machine"], ["container", "table"], ["place", "mark"], ["product", "parcel"],
]);
const LARGEST = 200;
const CELL = 2;
const ROOM_FOR_KNEES = 0.27;

function lengthOr(field: unknown, usual: number): number {
  const given = numberOf(field) ?? 0;
  return given > 0 ? Math.min(given, LARGEST) : usual;
}

/** With its back to the nearest wall. */
function inward({ least, most }: Area, [x, y]: Point): number {
  const gaps = [x - least[0], most[0] - x, y - least[1], most[1] - y];
  return radians([0, 180, 90, -90][gaps.indexOf(Math.min(...gaps))] ?? 0);
}

export class Furniture {
  readonly fixtures = new Map<string, Fixture>();
  readonly #palette = new Palette();
  readonly #solids = new Map<string, Fixture[]>();

  arrange(floor: Floor, area: Area): void {
    this.fixtures.clear();
    this.#solids.clear();
    const wholeOf = (thing: Thing): string => textOf(thing.properties.get("of"));
    for (const thing of floor.things.values()) {
      const footprint = floor.footprints.get(thing.name);
      // A door in a wall opens and shuts, so it is drawn for each frame.
      if (thing.root === "product" || (thing.root === "door" && footprint)) continue;
      const facing = numberOf(thing.properties.get("facing"));
      const whole = floor.things.get(wholeOf(thing));
      const usual = whole ? bearing(thing.at, whole.at) : inward(area, thing.at);
      const heading = facing === undefined ? usual : radians(facing);
      const looks = this.style(thing.kind, thing);
      this.fixtures.set(thing.name, { ...looks, thing, heading, ...footprint });
    }
    // A table of no given size leaves room for its chairs.
    for (const { thing, shape } of this.fixtures.values()) {
      const table = this.fixtures.get(wholeOf(thing));
      if (!table || !shape.isSeat || table.thing.properties.has("size")) continue;
      if (floor.footprints.has(table.thing.name)) continue;
      const widest = 2 * (distance(thing.at, table.thing.at) - ROOM_FOR_KNEES);
      table.width = table.depth = Math.max(0.4, Math.min(table.width, widest));
    }
    for (const fixture of this.fixtures.values()) if (fixture.shape.outline) this.#index(fixture);
  }

  style(kind: string, { root, properties }: Kind): Styled {
    const usual = root === "place" && properties.has("of") ? "chair" : SHAPES_OF_ROOTS.get(root);
    const names = [textOf(properties.get("shape")), kind, usual ?? ""];
    const shape = names.map((name) => SHAPES.get(name)).find(Boolean) ?? BOX;
    const size = properties.get("size");
    const [width, depth] = typeof size === "number" ? [size, size] : listOf(size);
    return {
      shape,
      width: lengthOr(width, shape.width),
      depth: lengthOr(depth, shape.depth),
      height: lengthOr(properties.get("height"), shape.height),
      colour: ownColour(properties) ?? shape.colour ?? this.#palette.of(kind),
    };
  }

  /** At least those that one who stands there would touch. */
  solidsNear([x, y]: Point): readonly Fixture[] {
    return this.#solids.get(`${Math.floor(x / CELL)},${Math.floor(y / CELL)}`) ?? [];
  }

  #index(fixture: Fixture): void {
    const [x, y] = fixture.thing.at;
    const reach = Math.hypot(fixture.width, fixture.depth) / 2 + 0.5;
    for (let column = Math.floor((x - reach) / CELL); column * CELL <= x + reach; column++) {
      for (let row = Math.floor((y - reach) / CELL); row * CELL <= y + reach; row++) {
        const cell = this.#solids.get(`${column},${row}`) ?? [];
        cell.push(fixture);
        this.#solids.set(`${column},${row}`, cell);
      }
    }
  }
}
