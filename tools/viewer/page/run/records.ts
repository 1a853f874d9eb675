// What each kind of trace record does to the floor. docs/scene.md lists them.
import type { TraceRecord } from "../link";
import { noteArtifact, noteObserver, noteProperty, noteSignal } from "./artifacts";
import { applyFact } from "./facts";
import type { Floor } from "./floor";
import { bearing, distance, including, middle, offset, radians } from "./geometry";
import {
  listOf, numberOf, objectsOf, parse, pointOf, structureOf, textOf, wordsOf,
  type Point, type Term,
} from "./terms";

/** A record whose kind, time and agent can be relied on. */
export interface Entry extends TraceRecord {
  t: number;
  agent: string;
}

const LARGEST_GRID = 10_000;
const PAIRS_IN_A_ROW = 3;
const MOST_FOOTPRINTS = 150;
// An obstacle that moves would otherwise leave pillars behind it for ever.
const MOST_PILLARS = 200;

/** Leaves out what is no record, and lets time run only forwards. */
export function entriesOf(records: unknown, since = 0): Entry[] {
  let t = since;
  return objectsOf(records).map((record) => {
    t = Math.max(t, numberOf(record.t) ?? t);
    return { ...record, kind: wordsOf(record.kind), agent: wordsOf(record.agent), t };
  });
}

function openRoom(floor: Floor, entry: Entry): void {
  const [corner, size, entrance] = [entry.corner, entry.size, entry.entrance].map(pointOf);
  if (floor.hasWorld || !corner || !size || !entrance) return;
  const room = wordsOf(entry.room);
  const shift = floor.walls ? floor.walls.most[0] + 2 - corner[0] : 0;
  const moved = ([x, y]: Point): Point => [x + shift, y];
  const add = (name: unknown, kind: string, root: string, field: unknown, of?: unknown): void => {
    const at = pointOf(field);
    const properties = new Map<string, Term>(of === undefined ? [] : [["of", inRoom(room, of)]]);
    if (at) floor.addThing({ name: inRoom(room, name), kind, root, properties, at: moved(at) });
  };
  floor.rooms.set(room, { shift, entrance: moved(entrance), speed: numberOf(entry.speed) ?? 1 });
  floor.walls = including(floor.walls, moved(corner));
  floor.walls = including(floor.walls, moved([corner[0] + size[0], corner[1] + size[1]]));
  add("(entrance)", "door", "none", entrance);
  add("(counter)", "counter", "none", entry.counter);
  for (const table of objectsOf(entry.tables)) {
    add(table.name, table.bar ? "high_table" : "table", "container", table.position);
    for (const { name, position } of objectsOf(table.chairs))
      add(chairOf(table.name, name), table.bar ? "stool" : "chair", "place", position, table.name);
  }
}

function inRoom(room: string | undefined, name: unknown): string {
  return `${room}\n${wordsOf(name)}`;
}

function chairOf(table: unknown, chair: unknown): string {
  return `${wordsOf(table)}\n${wordsOf(chair)}`;
}

function enterRoom(floor: Floor, { agent, room, party }: Entry): void {
  const groups = new Map(floor.bodies.get(agent)?.groups).set("party", wordsOf(party));
  if (floor.hasWorld) return floor.change(agent, { groups });
  const entrance = floor.rooms.get(wordsOf(room))?.entrance;
  if (!entrance || !floor.walls) return;
  floor.addBody(agent, entrance, {
    heading: bearing(entrance, middle(floor.walls)),
    room: wordsOf(room), groups,
  });
}

/** Without a world, the members walk straight to their table. */
function headForTable(floor: Floor, { t, agent, party, table }: Entry): void {
  const room = floor.bodies.get(agent)?.room;
  const goal = floor.things.get(inRoom(room, table))?.at;
  const speed = floor.rooms.get(room ?? "")?.speed;
  if (!goal || !speed) return;
  for (const body of floor.bodies.values()) {
    const seconds = distance(body.at, goal) / speed;
    if (body.room === room && body.groups.get("party") === wordsOf(party) && seconds > 0)
      floor.change(body.name, { walk: { route: [body.at, goal], start: t, seconds } });
  }
}

function takeChair(floor: Floor, { t, agent, table, chair }: Entry): void {
  const seat = floor.things.get(inRoom(floor.bodies.get(agent)?.room, chairOf(table, chair)));
  if (!seat) return;
  floor.stand(agent, seat.at, t);
  floor.change(agent, { place: seat.name, isSeated: true });
}

/** Without a world, pairs stand in rows. */
function beginPosture(floor: Floor, { agent, partner: field, heading }: Entry): void {
  const partner = wordsOf(field);
  if (!floor.hasWorld && !floor.bodies.has(agent)) {
    const pair = Math.floor(floor.bodies.size / 2);
    const columns = Math.max(PAIRS_IN_A_ROW, Math.ceil(Math.sqrt(floor.roles.size / 2)));
    const beside = floor.bodies.get(partner)?.at;
    const free: Point = [3 * (pair % columns), -3 * Math.floor(pair / columns)];
    floor.addBody(agent, beside ? offset(beside, 0, 1.2) : free);
    if (!beside) floor.addBody(partner, offset(free, 0, 1.2));
  }
  floor.change(agent, { posture: { partner, turn: radians(numberOf(heading) ?? 0) } });
}

/** A pose is [X, Y, Degrees]. A world knows better where its actors are. */
function takePose(floor: Floor, name: string, pose: unknown, time: number): void {
  const at = pointOf(pose);
  const degrees = numberOf(listOf(pose)[2]);
  if (!at || degrees === undefined) return;
  if (!floor.hasWorld) {
    const { footprints = [] } = floor.bodies.get(name) ?? {};
    if (!floor.bodies.has(name)) floor.addBody(name, at);
    floor.stand(name, at, time);
    if (distance(footprints.at(-1) ?? [Infinity, 0], at) > 0.2)
      floor.change(name, { footprints: [...footprints.slice(1 - MOST_FOOTPRINTS), at] });
  }
  floor.change(name, { heading: radians(degrees) });
}

function survey(floor: Floor, { t, target, pose, obstacles }: Entry): void {
  if (floor.hasWorld) return;
  if (typeof target === "string") takePose(floor, wordsOf(target), pose, t);
  for (const name of listOf(obstacles).map(wordsOf)) {
    const [centre, radius] = structureOf(parse(name))?.terms ?? [];
    const at = pointOf(centre);
    if (!at || typeof radius !== "number" || floor.things.has(name)) continue;
    if (floor.things.size >= MOST_PILLARS) return;
    const properties = new Map([["size", 2 * radius]]);
    floor.addThing({ name, kind: "pillar", root: "none", properties, at });
  }
}

/** An actor looks at the last thing that its action names, or at the client of an order. */
function act(floor: Floor, { agent, action, state }: Entry): void {
  const body = floor.bodies.get(agent);
  const last = body && structureOf(parse(action))?.terms.at(-1);
  const focus = textOf(structureOf(last)?.terms[1] ?? last);
  if (!floor.bodies.has(focus) || focus === agent) return;
  floor.change(agent, { focus: state === "started" ? focus : undefined });
}

function movePiece(floor: Floor, { t, name, x, y }: Entry): void {
  const at = pointOf([x, y]);
  const from = floor.pieces.get(wordsOf(name))?.at;
  if (at) floor.pieces.set(wordsOf(name), { at, from: from ?? at, time: t });
  else floor.pieces.delete(wordsOf(name));
}

const HANDLERS = new Map<string, (floor: Floor, entry: Entry) => void>([
  ["world", (floor, { t, fact, holds }) => applyFact(floor, fact, holds === true, t)],
  ["action", act],
  ["state", (floor, { agent, name }) => floor.change(agent, { isAway: name === "away" })],
  ["joined", (floor, { agent, role }) => floor.roles.set(agent, wordsOf(role))],
  ["left", (floor, { agent }) => {
    for (const each of [floor.roles, floor.bodies, floor.pieces]) each.delete(agent);
  }],
  ["utterance", (floor, { t, speaker, hearer, manner, words }) => {
    floor.change(wordsOf(speaker), {
      speech: {
        words: wordsOf(words), manner: manner === "shout" ? "shout" : "remark",
        hearer: wordsOf(hearer), time: t,
      },
    });
  }],
  // Without a world, printing is the only way to speak.
  ["print", (floor, { t, agent, text }) => {
    if (!floor.hasWorld)
      floor.change(agent, { speech: { words: wordsOf(text), manner: "print", time: t } });
  }],
  ["room_opened", openRoom],
  ["room_entered", enterRoom],
  ["table_reserved", headForTable],
  ["chair_taken", takeChair],
  ["room_left", (floor, { agent }) => {
    if (floor.bodies.get(agent)?.room !== undefined) floor.bodies.delete(agent);
  }],
  ["posture_begin", beginPosture],
  ["posture", (floor, { agent, joints, dominant }) => {
    const old = floor.bodies.get(agent)?.posture;
    floor.change(agent, { posture: old && { ...old, joints, dominant: wordsOf(dominant) } });
  }],
  ["posture_end", (floor, { agent }) => floor.change(agent, { posture: undefined })],
  ["approach_surveyed", survey],
  ["approach_step", (floor, { t, agent, pose }) => takePose(floor, agent, pose, t)],
  ["grid", (floor, entry) => {
    const size = pointOf([entry.width, entry.height]);
    if (!size?.every((side) => Number.isInteger(side) && side > 0 && side <= LARGEST_GRID)) return;
    floor.grid = { width: size[0], height: size[1] };
  }],
  ["grid_cell", (floor, { x, y, label }) => {
    const at = pointOf([x, y]);
    if (at && label !== undefined) floor.cells.set(String(at), { at, label: wordsOf(label) });
    else floor.cells.delete(String(at));
  }],
  ["grid_piece", movePiece],
  ["artifact", noteArtifact],
  ["artifact_property", noteProperty],
  ["artifact_observer", noteObserver],
  ["artifact_signal", noteSignal],
]);

export function applyEntry(floor: Floor, entry: Entry): void {
  HANDLERS.get(entry.kind)?.(floor, entry);
}
