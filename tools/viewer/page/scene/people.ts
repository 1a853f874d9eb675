// The figures, which ease toward their marks, and the things that get carried about.
import * as THREE from "three";
import { Figure, type Joint } from "../figure/figure";
import type { Floor } from "../run/floor";
import { distance, offset } from "../run/geometry";
import { listOf, numberOf, objectsOf, textOf, wordsOf, type Point } from "../run/terms";
import { Batch, type Part } from "./batch";
import type { Colouring } from "./colours";
import type { Furniture } from "./furniture";
import { pawn } from "./shapes";
import { angleBetween, type Mark } from "./staging";

export interface Person {
  mark: Mark;
  at: Point;
  heading: number;
  /** Of the top of its head. */
  height: number;
  colour?: string;
  figure?: Figure;
}

// With more people than this, they are all drawn as simple pawns.
const MOST_FIGURES = 100;
const SEAT_HEIGHT = 0.45;
const MOST_ON_SHOW = 12;
const hand = new THREE.Vector3();

function jointsOf(field: unknown): Joint[] {
  return objectsOf(field).map(({ name, rotation }) => ({
    name: wordsOf(name), rotation: listOf(rotation).map((each) => numberOf(each) ?? 0),
  }));
}

export class People {
  readonly root = new THREE.Group();
  readonly all = new Map<string, Person>();
  readonly #batch = new Batch();
  #isCrowd = false;

  constructor(private readonly furniture: Furniture, private readonly colouring: Colouring) {
    this.root.add(this.#batch.root);
  }

  /** Goes that share of the way to the marks. True if somebody has further to go. */
  move(marks: Map<string, Mark>, share: number): boolean {
    this.#isCrowd = marks.size > (this.#isCrowd ? 0.8 : 1) * MOST_FIGURES;
    for (const [name, person] of this.all) {
      if (marks.has(name) && !this.#isCrowd) continue;
      person.figure?.dispose();
      person.figure = undefined;
      if (!marks.has(name)) this.all.delete(name);
    }
    let isMoving = false;
    for (const [name, mark] of marks) {
      const person = this.all.get(name) ?? { mark, at: mark.at, heading: 0, height: 0 };
      const step = this.all.has(name) ? share : 1;
      // It keeps up with the run exactly. Only its distance from the truth is eased.
      const eased = (axis: 0 | 1): number => THREE.MathUtils.lerp(
        person.at[axis] + mark.truth[axis] - person.mark.truth[axis], mark.at[axis], step);
      const turn = angleBetween(person.heading, mark.heading ?? -Math.PI / 2);
      person.at = [eased(0), eased(1)];
      person.heading += turn * step;
      person.mark = mark;
      this.all.set(name, person);
      isMoving ||= distance(person.at, mark.at) > 0.02 || Math.abs(turn) * (1 - step) > 0.03;
    }
    return isMoving;
  }

  draw(floor: Floor): void {
    this.#batch.clear();
    const loads = new Map<string, Part[][]>();
    for (const [name, { kind, holder }] of floor.items) {
      const load = loads.get(holder) ?? [];
      if (load.length < MOST_ON_SHOW) load.push(this.#partsOf(floor, name, kind));
      loads.set(holder, load);
    }
    for (const [name, person] of this.all) this.#drawPerson(floor, person, loads.get(name) ?? []);
    for (const [name, load] of loads) this.#drawShelf(name, load);
    for (const { name, kind, root, at } of floor.things.values()) {
      if (root === "product" && !floor.items.has(name))
        this.#batch.add(this.#partsOf(floor, name, kind), at);
    }
  }

  #partsOf(floor: Floor, name: string, kind: string): Part[] {
    const known = floor.things.get(name) ?? floor.kinds.get(kind);
    const looks = this.furniture.style(kind, known ?? { root: "product", properties: new Map() });
    return looks.shape.parts(looks);
  }

  #drawPerson(floor: Floor, person: Person, load: Part[][]): void {
    const { at, heading, mark: { body, seat, stride } } = person;
    const colour = (person.colour = this.colouring.colourOf(floor, body));
    const lift = seat?.shape.isSeat ? Math.max(0, seat.height - SEAT_HEIGHT) : 0;
    const table = this.furniture.fixtures.get(textOf(seat?.thing.properties.get("of")));
    person.height = lift + (seat ? 1.35 : 1.78);
    let [grip, up] = [offset(at, heading, 0.3), 1.05];
    if (this.#isCrowd) {
      this.#batch.add(pawn(colour, seat !== undefined), at, heading, lift);
    } else {
      const figure = (person.figure ??= new Figure(colour));
      if (!figure.root.parent) this.root.add(figure.root);
      for (const point of body.footprints ?? [])
        this.#batch.add([["pot", colour, [0.1, 0.1, 0.01]]], point);
      figure.setColour(colour);
      figure.root.position.set(at[0], lift, -at[1]);
      figure.root.rotation.y = heading;
      const [isSitting, isCarrying] = [seat !== undefined, load.length > 0 && !table];
      figure.pose({ stride, isSitting, isCarrying, joints: jointsOf(body.posture?.joints) });
      figure.hand.getWorldPosition(hand);
      [grip, up] = [[hand.x, -hand.z], hand.y];
    }
    // One who sits at a table has its things before it.
    if (seat && table) {
      const inFromEdge = Math.max(0, table.width / 2 - 0.2);
      [grip, up] = [offset(table.thing.at, seat.heading, -inFromEdge), table.height];
    }
    for (const [index, parts] of load.entries())
      this.#batch.add(parts, offset(grip, heading, 0, 0.2 * index), heading, up);
  }

  #drawShelf(name: string, load: Part[][]): void {
    const shelf = this.furniture.fixtures.get(name);
    if (!shelf) return;
    const columns = Math.min(load.length, Math.max(1, Math.floor(shelf.width / 0.25)));
    for (const [index, parts] of load.entries()) {
      const left = 0.25 * ((index % columns) - (columns - 1) / 2);
      const at = offset(shelf.thing.at, shelf.heading, shelf.depth / 4, left);
      this.#batch.add(parts, at, shelf.heading, shelf.height + 0.15 * Math.floor(index / columns));
    }
  }
}
