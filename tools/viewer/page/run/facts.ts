// What each of the semantic layer's facts does to the floor.
import { whereabouts, type Floor, type Machine, type Properties } from "./floor";
import { including, radians } from "./geometry";
import { addStepType, assignCrew, postJob, setShortage, setStage } from "./jobs";
import { numberOf, parse, pointOf, pointsOf, structureOf, textOf, type Term } from "./terms";

const LARGEST_FOOTPRINT = 200;

interface Change {
  floor: Floor;
  time: number;
  holds: boolean;
  /** The first of the terms, as text. */
  subject: string;
  terms: Term[];
}

/** From a list such as [height(1), colour("red")]. */
function propertiesOf(list: Term | undefined, inherited: Properties = new Map()): Properties {
  const properties = new Map(inherited);
  for (const each of Array.isArray(list) ? list.map(structureOf) : []) {
    if (each?.terms[0] !== undefined) properties.set(each.name, each.terms[0]);
  }
  return properties;
}

/** The product of an order is called order(Number, Client, Product). */
function kindOfItem(floor: Floor, item: Term | undefined): string {
  return floor.things.get(textOf(item))?.kind ?? textOf(structureOf(item)?.terms[2]);
}

function changeMachine({ floor, subject }: Change, how: (old: Machine) => Partial<Machine>): void {
  const old = floor.machines.get(subject) ?? { queue: [], jobs: [] };
  floor.machines.set(subject, { ...old, ...how(old) });
}

const HANDLERS = new Map<string, (change: Change) => void>(Object.entries({
  room({ floor, terms }: Change) {
    floor.walls = pointsOf(terms).reduce(including, undefined);
    floor.layout++;
  },
  obstacle({ floor, terms }: Change) {
    floor.addObstacle(pointsOf(terms[0]));
  },
  wall({ floor, terms }: Change) {
    floor.addPartition(pointsOf(terms[0]));
  },
  named_room({ floor, subject, terms }: Change) {
    floor.addNamedRoom(subject, pointsOf(terms[1]));
  },
  avoidance({ floor }: Change) {
    floor.hasAvoidance = true;
  },
  class({ floor, subject, terms }: Change) {
    floor.hasWorld = true;
    floor.kinds.set(subject, { root: textOf(terms[1]), properties: propertiesOf(terms[2]) });
  },
  object({ floor, holds, subject, terms }: Change) {
    const kind = textOf(terms[1]);
    const { root = "none", properties = new Map<string, Term>() } = floor.kinds.get(kind) ?? {};
    const at = pointOf(terms.slice(2));
    if (!holds) floor.removeThing(subject);
    else if (at && root === "actor") floor.addBody(subject, at, { kind, properties });
    else if (at) floor.addThing({ name: subject, kind, root, properties, at });
  },
  properties({ floor, subject, terms }: Change) {
    const thing = floor.things.get(subject);
    if (thing) floor.addThing({ ...thing, properties: propertiesOf(terms[1], thing.properties) });
    const inherited = floor.bodies.get(subject)?.properties;
    floor.change(subject, { properties: propertiesOf(terms[1], inherited) });
  },
  footprint({ floor, holds, subject, terms }: Change) {
    const [width = 0, depth = 0, degrees = 0] = terms.slice(1, 4).map(numberOf);
    if (!holds || ![width, depth].every((side) => side > 0 && side <= LARGEST_FOOTPRINT)) return;
    const outline = terms[4] === "round" ? "round" : "square";
    floor.footprints.set(subject, { width, depth, heading: radians(degrees), outline });
    floor.layout++;
  },
  property({ floor, holds, subject, terms: [, key, value] }: Change) {
    if (holds && value !== undefined)
      floor.changes.set(subject, new Map(floor.changes.get(subject)).set(textOf(key), value));
  },
  group({ floor, subject, terms }: Change) {
    const groups = new Map(floor.bodies.get(subject)?.groups);
    floor.change(subject, { groups: groups.set(textOf(terms[1]), textOf(terms[2])) });
  },
  present({ floor, holds, subject }: Change) {
    if (!holds) floor.bodies.delete(subject);
  },
  at({ floor, time, holds, subject, terms }: Change) {
    const at = pointOf(terms.slice(1));
    if (holds && at) floor.stand(subject, at, time);
  },
  walk({ floor, time, holds, subject, terms }: Change) {
    const body = floor.bodies.get(subject);
    const seconds = numberOf(terms[2]) ?? 0;
    if (!body) return;
    if (!holds) return floor.stand(subject, whereabouts(body, time).at, time);
    const route = pointsOf(terms[1]);
    const isLeg = floor.hasAvoidance && route.length === 2;
    // The last leg ends where this one begins, and the gait goes on from there.
    if (isLeg) floor.stand(subject, route[0] ?? body.at, time);
    if (seconds > 0) floor.change(subject, { walk: { route, start: time, seconds, isLeg } });
  },
  chat({ floor, time, holds, subject, terms }: Change) {
    if (holds) return floor.change(subject, { chat: { partner: textOf(terms[1]), start: time } });
    const { walk, chat } = floor.bodies.get(subject) ?? {};
    const delay = time - Math.max(chat?.start ?? time, walk?.start ?? time);
    const resumed = walk && !walk.isLeg ? { ...walk, start: walk.start + delay } : walk;
    floor.change(subject, { chat: undefined, walk: resumed });
  },
  taken({ floor, holds, subject, terms }: Change) {
    floor.change(textOf(terms[1]), { place: holds ? subject : undefined });
  },
  seated({ floor, holds, subject }: Change) {
    floor.change(subject, { isSeated: holds });
  },
  in({ floor, holds, subject, terms }: Change) {
    if (!holds) floor.items.delete(subject);
    else floor.items.set(subject, { kind: kindOfItem(floor, terms[0]), holder: textOf(terms[1]) });
  },
  user(change: Change) {
    changeMachine(change, () => ({ user: change.holds ? textOf(change.terms[1]) : undefined }));
  },
  queue(change: Change) {
    const queue = change.holds && Array.isArray(change.terms[1]) ? change.terms[1] : [];
    changeMachine(change, () => ({ queue: queue.map(textOf) }));
  },
  making(change: Change) {
    const { floor, time, holds, terms } = change;
    const item = textOf(terms[1]);
    const seconds = numberOf(terms[2]) ?? 0;
    const job = { item, kind: kindOfItem(floor, terms[1]), start: time, seconds };
    changeMachine(change, ({ jobs }) => ({
      jobs: holds ? [...jobs, job] : jobs.filter((each) => each.item !== item),
    }));
  },
  working({ floor, time, holds, subject, terms }: Change) {
    const work = { activity: textOf(terms[1]), start: time, seconds: numberOf(terms[2]) };
    floor.change(subject, { work: holds ? work : undefined });
  },
  step_type({ floor, terms }: Change) {
    addStepType(floor, terms);
  },
  out_of_stock({ floor, holds, terms }: Change) {
    setShortage(floor, terms, holds);
  },
  job({ floor, time, holds, terms }: Change) {
    if (holds) postJob(floor, terms, time);
  },
  step({ floor, holds, terms }: Change) {
    if (holds) setStage(floor, terms);
  },
  crew({ floor, holds, terms }: Change) {
    if (holds) assignCrew(floor, terms);
  },
  job_ended({ floor, subject }: Change) {
    floor.jobs.delete(subject);
  },
}));

export function applyFact(floor: Floor, fact: unknown, holds: boolean, time: number): void {
  const { name, terms } = structureOf(parse(fact)) ?? { name: "", terms: [] };
  HANDLERS.get(name)?.({ floor, time, holds, subject: textOf(terms[0]), terms });
}
