// All that there is to draw at one moment. What its maps hold is replaced and never changed, so a
// copy is cheap. Times are the run's, in seconds.
import type { Artifact, ArtifactPart } from "./artifacts";
import { along, including, lengthOf, type Area } from "./geometry";
import type { Job, StepType, Work } from "./jobs";
import type { Point, Term } from "./terms";

export type Properties = ReadonlyMap<string, Term>;

export interface Kind {
  /** One of the semantic layer's five, or `none`. */
  readonly root: string;
  readonly properties: Properties;
}

export interface Thing extends Kind {
  readonly name: string;
  readonly kind: string;
  readonly at: Point;
}

/** The floor that a thing covers. Its depth lies along its heading. */
export interface Footprint {
  readonly width: number;
  readonly depth: number;
  readonly heading: number;
  readonly outline: "round" | "square";
}

export interface Walk {
  readonly route: readonly Point[];
  readonly start: number;
  readonly seconds: number;
  /** One straight part of a walk with avoidance. No chat holds it up. */
  readonly isLeg?: boolean;
}

export interface Speech {
  readonly words: string;
  readonly manner: "remark" | "shout" | "print";
  readonly hearer?: string;
  readonly time: number;
}

export interface Posture {
  readonly partner: string;
  /** How far to the left of its partner it faces. */
  readonly turn: number;
  readonly joints?: unknown;
  readonly dominant?: string;
}

export interface Body {
  readonly name: string;
  /** Its class, if it is in a world. */
  readonly kind?: string;
  readonly properties?: Properties;
  /** Where it last stood still. */
  readonly at: Point;
  /** Where it was before that, the latest first, and ending with where it came in. */
  readonly trail: readonly Point[];
  /** Of its approaches, if there is no world. */
  readonly footprints?: readonly Point[];
  readonly heading?: number;
  readonly metresWalked: number;
  readonly movedAt?: number;
  readonly walk?: Walk;
  readonly chat?: { readonly partner: string; readonly start: number };
  readonly work?: Work;
  readonly isAway?: boolean;
  readonly place?: string;
  readonly isSeated?: boolean;
  /** What its action is aimed at. */
  readonly focus?: string;
  readonly speech?: Speech;
  readonly posture?: Posture;
  /** By relation. */
  readonly groups: ReadonlyMap<string, string>;
  readonly room?: string;
}

export interface Machine {
  readonly user?: string;
  readonly queue: readonly string[];
  readonly jobs: readonly { item: string; kind: string; start: number; seconds: number }[];
}

/** One of the seating library's. Rooms stand side by side, each moved by `shift` along x. */
export interface SeatingRoom {
  readonly shift: number;
  readonly entrance: Point;
  readonly speed: number;
}

const LONGEST_TRAIL = 8;

export class Floor {
  hasWorld = false;
  /** Bodies have size, so their positions need no adjusting. */
  hasAvoidance = false;
  /** The outer walls, if the run says where they are. */
  walls?: Area;
  /** Round all that has been anywhere so far. */
  extent?: Area;
  obstacles: readonly (readonly Point[])[] = [];
  /** The solid pieces of a world's own walls. */
  partitions: readonly (readonly Point[])[] = [];
  /** Counts the changes to the building and its furniture. */
  layout = 0;
  grid?: { readonly width: number; readonly height: number };

  kinds = new Map<string, Kind>();
  things = new Map<string, Thing>();
  footprints = new Map<string, Footprint>();
  /** The present values of each thing's properties that can change. */
  changes = new Map<string, Properties>();
  namedRooms = new Map<string, readonly Point[]>();
  /** By kind of job. */
  stepTypes = new Map<string, readonly StepType[]>();
  /** Only the open ones. */
  jobs = new Map<string, Job>();
  bodies = new Map<string, Body>();
  roles = new Map<string, string>();
  machines = new Map<string, Machine>();
  /** The products that are in something, or in somebody's hands. */
  items = new Map<string, { readonly kind: string; readonly holder: string }>();
  rooms = new Map<string, SeatingRoom>();
  artifacts = new Map<string, Artifact>();
  artifactProperties = new Map<string, ArtifactPart>();
  artifactObservers = new Map<string, ArtifactPart>();
  cells = new Map<string, { readonly at: Point; readonly label: string }>();
  pieces = new Map<string, { readonly at: Point; readonly from: Point; readonly time: number }>();

  copy(): Floor {
    const entries = Object.entries(this).map(([key, value]: [string, unknown]) => [
      key, value instanceof Map ? new Map(value) : value,
    ]);
    return Object.assign(new Floor(), Object.fromEntries(entries) as object);
  }

  /** How much there is to copy. */
  get size(): number {
    return Object.values(this).reduce(
      (sum: number, value) => sum + (value instanceof Map ? value.size : 0), 0);
  }

  addThing(thing: Thing): void {
    this.things.set(thing.name, thing);
    this.reach(thing.at);
    if (thing.root !== "product") this.layout++;
  }

  removeThing(name: string): void {
    const thing = this.things.get(name);
    if (thing && thing.root !== "product") this.layout++;
    for (const each of [this.things, this.footprints, this.changes, this.machines, this.items])
      each.delete(name);
  }

  addObstacle(corners: readonly Point[]): void {
    if (this.#buildOn(corners)) this.obstacles = [...this.obstacles, corners];
  }

  addPartition(corners: readonly Point[]): void {
    if (this.#buildOn(corners)) this.partitions = [...this.partitions, corners];
  }

  addNamedRoom(name: string, corners: readonly Point[]): void {
    if (this.#buildOn(corners)) this.namedRooms.set(name, corners);
  }

  addBody(name: string, at: Point, more: Partial<Body> = {}): void {
    this.bodies.set(name, { name, at, trail: [at], metresWalked: 0, groups: new Map(), ...more });
    this.reach(at);
  }

  /** Does nothing if there is no such body. */
  change(name: string, changes: Partial<Body>): void {
    const body = this.bodies.get(name);
    if (body) this.bodies.set(name, { ...body, ...changes });
  }

  /** Ends any walk. */
  stand(name: string, at: Point, time: number): void {
    const body = this.bodies.get(name);
    if (!body) return;
    const route = body.walk && !body.walk.isLeg ? body.walk.route : [body.at, at];
    const metres = lengthOf(route);
    const trail = [body.at, ...body.trail];
    trail.splice(LONGEST_TRAIL - 1, trail.length - LONGEST_TRAIL);
    const moves = metres > 0 && {
      trail,
      heading: whereabouts(body, time).heading,
      metresWalked: body.metresWalked + metres,
      movedAt: time,
    };
    this.change(name, { ...moves, at, walk: undefined });
    this.reach(at);
  }

  reach(point: Point): void {
    this.extent = including(this.extent, point);
  }

  /** False if the corners make no polygon. */
  #buildOn(corners: readonly Point[]): boolean {
    if (corners.length < 3) return false;
    for (const corner of corners) this.reach(corner);
    this.layout++;
    return true;
  }
}

/** `stride` is the metres walked in all, while it is walking. A chat holds a walk up. */
export function whereabouts(
  body: Body, time: number,
): { at: Point; heading?: number; stride?: number } {
  const { walk } = body;
  const chat = walk?.isLeg ? undefined : body.chat;
  if (walk) {
    const share = Math.max(0, ((chat?.start ?? time) - walk.start) / walk.seconds);
    const metres = Math.min(1, share) * lengthOf(walk.route);
    const stride = share <= 1 && !chat ? body.metresWalked + metres : undefined;
    return { at: body.at, heading: body.heading, ...along(walk.route, metres), stride };
  }
  // A clone moves in many tiny steps.
  const isBetweenSteps = body.kind === undefined && time - (body.movedAt ?? -Infinity) < 0.1;
  return {
    at: body.at, heading: body.heading, stride: isBetweenSteps ? body.metresWalked : undefined,
  };
}
