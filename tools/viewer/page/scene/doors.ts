// The doors in walls. Each has two leaves, which slide apart.
import { MathUtils } from "three";
import type { Floor, Footprint, Thing } from "../run/floor";
import { seenFrom } from "../run/geometry";
import type { Part } from "./batch";
import { PARTITION_HEIGHT } from "./building";
import { ownColour } from "./colours";
import type { Person } from "./people";

export interface Door {
  thing: Thing;
  footprint: Footprint;
  state: "open" | "shut" | "locked";
}

const WOOD = "#8a5330";
const RED = "#d9382c";
const THRESHOLD = "#e6e2d8";
const POST = 0.1;
const METRES_TO_OPEN = 0.4;

export function doorsOf(floor: Floor): Door[] {
  return [...floor.footprints].flatMap(([name, footprint]) => {
    const thing = floor.things.get(name);
    if (thing?.root !== "door") return [];
    const is = (key: string): boolean =>
      (floor.changes.get(name)?.get(key) ?? thing.properties.get(key)) === "true";
    return { thing, footprint, state: is("locked") ? "locked" : is("open") ? "open" : "shut" };
  });
}

/** From 0 to 1. No fact says that a shut door opens for a walker, so it goes by who is near. */
function openness({ thing, footprint, state }: Door, people: Iterable<Person>): number {
  if (state !== "shut") return Number(state === "open");
  let nearest = Infinity;
  for (const { at, mark } of people) {
    const [ahead, left] = seenFrom(thing.at, footprint.heading, at);
    const reach = mark.body.walk ? 0.4 : -0.1;
    nearest = Math.min(nearest,
      Math.max(Math.abs(ahead) - reach, Math.abs(left) - footprint.width / 2 + METRES_TO_OPEN / 2));
  }
  return MathUtils.clamp(1 - nearest / METRES_TO_OPEN, 0, 1);
}

export function doorParts(door: Door, people: Iterable<Person>): Part[] {
  const { width, depth } = door.footprint;
  const colour = door.state === "locked" ? RED : (ownColour(door.thing.properties) ?? WOOD);
  const leaf = (width / 2) * (1 - openness(door, people));
  const parts: Part[] = [["box", THRESHOLD, [depth + 0.1, width, 0.015]]];
  for (const side of [-1, 1]) {
    parts.push(["box", colour, [depth + 0.08, POST, PARTITION_HEIGHT + 0.25],
      [0, (side * (width + POST - 0.01)) / 2, 0]]);
    if (leaf > 0.02) {
      parts.push(["box", colour, [depth, leaf - 0.01, PARTITION_HEIGHT + 0.1],
        [0, (side * (width - leaf)) / 2, 0]]);
    }
  }
  return parts;
}
