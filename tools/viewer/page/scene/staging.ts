// Where to draw each person. Without avoidance, bodies have no size: a waiter stands exactly where
// its client does, and a whole queue inside its machine. So they are drawn a little apart.
import { whereabouts, type Body, type Floor } from "../run/floor";
import { bearing, distance, including, offset, seenFrom, type Area } from "../run/geometry";
import { assignments } from "../run/jobs";
import type { Point } from "../run/terms";
import type { Fixture, Furniture } from "./furniture";

export interface Mark {
  body: Body;
  /** Where the run has it. */
  truth: Point;
  at: Point;
  heading?: number;
  stride?: number;
  seat?: Fixture;
  /** Others make way for it. */
  isFixed: boolean;
}

const RADIUS = 0.24;
const PASSES = 3;
const LARGE_CROWD = 200;
const MOST_NEIGHBOURS = 8;
const QUEUERS_IN_A_ROW = 3;
const GOLDEN_ANGLE = 2.39996;
const SECONDS_OF_A_GLANCE = 2;

export function stagePeople(floor: Floor, furniture: Furniture, time: number): Map<string, Mark> {
  const marks = new Map<string, Mark>();
  for (const body of floor.bodies.values())
    marks.set(body.name, (floor.hasAvoidance ? trueMarkOf : markOf)(body, furniture, time));
  if (!floor.hasAvoidance) makeRoom(floor, furniture, marks);
  turnToWork(floor, marks);
  for (const mark of marks.values()) turnToCompany(mark, marks, time);
  return marks;
}

function trueMarkOf(body: Body, furniture: Furniture, time: number): Mark {
  const where = whereabouts(body, time);
  const mark: Mark = { ...where, body, truth: where.at, isFixed: true };
  const place = furniture.fixtures.get(body.place ?? "");
  return place && body.isSeated && where.stride === undefined ? seatedOn(place, mark) : mark;
}

/** On something long, such as a bed, it sits at the end. */
function seatedOn(seat: Fixture, mark: Mark): Mark {
  const at = offset(seat.thing.at, seat.heading, Math.max(0, seat.depth / 2 - 0.25));
  return { ...mark, at, heading: seat.heading, seat, isFixed: true };
}

function makeRoom(floor: Floor, furniture: Furniture, marks: Map<string, Mark>): void {
  lineUp(floor, furniture, marks);
  fanOut(marks);
  for (let pass = 0; pass < (marks.size > LARGE_CROWD ? 1 : PASSES); pass++) {
    separate(marks);
    for (const mark of marks.values()) if (!mark.isFixed) stepOutOfSolids(mark, furniture);
    if (floor.walls) for (const mark of marks.values()) keepInside(mark, floor.walls);
  }
}

function markOf(body: Body, furniture: Furniture, time: number): Mark {
  const where = whereabouts(body, time);
  const mark: Mark = { ...where, body, truth: where.at, isFixed: false };
  const place = furniture.fixtures.get(body.place ?? "");
  if (!place || body.walk || distance(place.thing.at, body.at) > 0.5) return mark;
  if (body.isSeated || place.shape.isSeat) return seatedOn(place, mark);
  stepOutOfSolids(mark, furniture);
  return { ...mark, isFixed: true };
}

/** The user stands before its machine, and the queue beside it. */
function lineUp(floor: Floor, furniture: Furniture, marks: Map<string, Mark>): void {
  const assigned = assignments(floor);
  for (const [name, { user, queue }] of floor.machines) {
    const machine = furniture.fixtures.get(name);
    if (!machine) continue;
    const { thing, heading, depth } = machine;
    const put = (who: string | undefined, ahead: number, left: number, turn: number): void => {
      const mark = marks.get(who ?? "");
      const at = offset(thing.at, heading, depth / 2 + RADIUS + ahead, left);
      if (mark) Object.assign(mark, { at, heading: heading + turn, isFixed: true });
    };
    // A resource is kept for a crew from when it sets out.
    const body = floor.bodies.get(user ?? "");
    if (!assigned.has(user ?? "") || body?.work) put(user, 0, 0, Math.PI);
    for (const [rank, who] of queue.entries()) {
      const [row, column] = [Math.floor(rank / QUEUERS_IN_A_ROW), rank % QUEUERS_IN_A_ROW];
      put(who, 0.1 + 0.55 * row, 0.7 + 0.5 * column, -Math.PI / 2);
    }
  }
}

/** Those who stand on one point spread out like the seeds of a sunflower. */
function fanOut(marks: Map<string, Mark>): void {
  const counts = new Map<string, number>();
  for (const mark of marks.values()) {
    if (mark.isFixed) continue;
    const key = `${Math.round(mark.at[0] * 20)},${Math.round(mark.at[1] * 20)}`;
    const rank = counts.get(key) ?? 0;
    counts.set(key, rank + 1);
    mark.at = offset(mark.at, rank * GOLDEN_ANGLE, 1.3 * RADIUS * Math.sqrt(rank));
  }
}

function separate(marks: Map<string, Mark>): void {
  const cells = new Map<number, Mark[]>();
  const keyOf = (column: number, row: number): number => column * 65_537 + row;
  for (const mark of marks.values()) {
    const column = Math.floor(mark.at[0] / (2 * RADIUS));
    const row = Math.floor(mark.at[1] / (2 * RADIUS));
    for (let near = 0; near < 9; near++) {
      const others = cells.get(keyOf(column + (near % 3) - 1, row + Math.floor(near / 3) - 1));
      if (others) for (const other of others) pushApart(mark, other);
    }
    const cell = cells.get(keyOf(column, row)) ?? [];
    if (cell.length < MOST_NEIGHBOURS) cells.set(keyOf(column, row), [...cell, mark]);
  }
}

function pushApart(one: Mark, other: Mark): void {
  if (one.isFixed) [one, other] = [other, one];
  const gap = distance(one.at, other.at);
  // Knees take room.
  const overlap = (other.seat ? 2.6 : 2) * RADIUS - gap;
  if (overlap <= 0 || one.isFixed) return;
  const away = gap > 0.01 ? bearing(other.at, one.at) : (one.heading ?? 0) + Math.PI;
  one.at = offset(one.at, away, other.isFixed ? overlap : overlap / 2);
  if (!other.isFixed) other.at = offset(other.at, away, -overlap / 2);
}

function keepInside(mark: Mark, walls: Area): void {
  // A seating room may have tables outdoors.
  if (including(walls, mark.truth) !== walls) return;
  const clamped = (axis: 0 | 1): number =>
    Math.max(walls.least[axis], Math.min(mark.at[axis], walls.most[axis]));
  mark.at = [clamped(0), clamped(1)];
}

/** To the side that it came from. One who stands there faces the thing. */
function stepOutOfSolids(mark: Mark, furniture: Furniture): void {
  for (const { thing, shape, heading, width, depth } of furniture.solidsNear(mark.at)) {
    const [ahead, left] = seenFrom(thing.at, heading, mark.at);
    const [front, side] = [depth / 2 + RADIUS, width / 2 + RADIUS];
    const isRound = shape.outline === "round";
    if (isRound ? Math.hypot(ahead, left) >= side : Math.abs(ahead) >= front) continue;
    if (Math.abs(left) >= side) continue;
    const past = [mark.truth, mark.body.at, ...mark.body.trail];
    let outward = heading;
    if (isRound) {
      const from = [mark.at, ...past].find((point) => distance(point, thing.at) > 0.1);
      if (from) outward = bearing(thing.at, from);
      mark.at = offset(thing.at, outward, side);
    } else {
      const sides = past.map((point) => seenFrom(thing.at, heading, point)[0]);
      const isBehind = (sides.find((each) => Math.abs(each) > 0.1) ?? 1) < 0;
      mark.at = offset(thing.at, heading, isBehind ? -front : front, left);
      if (isBehind) outward += Math.PI;
    }
    if (!mark.body.walk) mark.heading = outward + Math.PI;
  }
}

/** A crew faces its site. With avoidance, so does the user of a machine. */
function turnToWork(floor: Floor, marks: Map<string, Mark>): void {
  const face = (mark: Mark | undefined, site = ""): void => {
    const at = floor.things.get(site)?.at ?? marks.get(site)?.at;
    if (!mark || !at || mark.seat || mark.stride !== undefined) return;
    if (distance(mark.at, at) > 0.1) mark.heading = bearing(mark.at, at);
  };
  const assigned = assignments(floor);
  for (const [name, { user = "" }] of floor.machines)
    if (floor.hasAvoidance && !assigned.has(user)) face(marks.get(user), name);
  for (const [name, { site }] of assigned)
    if (floor.bodies.get(name)?.work) face(marks.get(name), site);
}

function turnToCompany(mark: Mark, marks: Map<string, Mark>, time: number): void {
  const { chat, posture, focus, speech } = mark.body;
  const hearer = speech && time - speech.time < SECONDS_OF_A_GLANCE ? speech.hearer : undefined;
  const other = marks.get(chat?.partner ?? posture?.partner ?? focus ?? hearer ?? "");
  if (!other || mark.stride !== undefined) return;
  const wanted = bearing(mark.at, other.at) + (posture?.turn ?? 0);
  // One who sits can turn only so far.
  const turn = angleBetween(mark.heading ?? 0, wanted);
  mark.heading = mark.seat ? mark.seat.heading + Math.max(-0.7, Math.min(0.7, turn)) : wanted;
}

/** The shorter way round. */
export function angleBetween(from: number, to: number): number {
  return Math.atan2(Math.sin(to - from), Math.cos(to - from));
}
