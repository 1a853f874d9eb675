// What has happened, in order of time: all of a replay, or the recent past of a live run.
import type { Entry } from "./records";
import { numberOf, parse, structureOf, wordsOf } from "./terms";

interface Timed {
  t: number;
}

/** It lasts until the next one. With no label, the agent is doing nothing that we know of. */
export interface Span extends Timed {
  label: string;
}

export interface Lane {
  spans: Span[];
  /** A span's label is the first of these three that the agent has. */
  state?: string;
  actions: string[];
  phase?: string;
  hasLeft: boolean;
}

export interface Sample extends Timed {
  value: number;
}

/** How many of the items are at or before a time. */
export function countUntil(items: readonly Timed[], time: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const half = (low + high) >>> 1;
    if ((items[half]?.t ?? Infinity) <= time) low = half + 1;
    else high = half;
  }
  return low;
}

const MOST_ACTIONS = 8;
const PHASES = new Map([
  ["room_entered", "find a seat"], ["chair_taken", "sit"], ["room_left", ""],
  ["approach_started", "approach"], ["approach_ended", ""], ["posture_end", ""],
]);

export class History {
  readonly lanes = new Map<string, Lane>();
  readonly metrics = new Map<string, Sample[]>();
  readonly auctions: Entry[] = [];
  readonly output: Entry[] = [];
  readonly problems: Entry[] = [];
  #leavers: string[] = [];

  /** No list grows beyond twice `limit`. */
  constructor(private readonly limit = Infinity) {}

  add(entry: Entry): void {
    const { kind, t } = entry;
    if (kind === "print") this.#append(this.output, entry);
    else if (kind === "problem") this.#append(this.problems, entry);
    else if (kind === "auction" || kind === "seat_auction") this.#append(this.auctions, entry);
    else if (kind === "metric") this.#measure(wordsOf(entry.name), entry.value, t);
    else if (kind === "end") {
      for (const each of Object.entries(entry.metrics ?? {})) this.#measure(...each, t);
    } else if (entry.agent) this.#follow(entry);
  }

  #append<Item>(items: Item[], item: Item): void {
    if (items.push(item) > 2 * this.limit) items.splice(0, this.limit);
  }

  #measure(name: string, field: unknown, t: number): void {
    const value = numberOf(field);
    if (value === undefined) return;
    let samples = this.metrics.get(name) ?? [];
    // Thinned, and not cut, so that the curve still shows the whole run.
    if (samples.length >= 2 * this.limit) samples = samples.filter((_, index) => index % 2 === 0);
    if (samples.at(-1)?.t === t) samples.pop();
    samples.push({ t, value });
    if (this.metrics.has(name) || this.metrics.size < this.limit) this.metrics.set(name, samples);
  }

  #follow(entry: Entry): void {
    const { kind, agent, t } = entry;
    const lane = this.lanes.get(agent) ?? { spans: [], actions: [], hasLeft: false };
    this.lanes.set(agent, lane);
    if (kind === "joined") lane.hasLeft = false;
    else if (kind === "left") this.#retire(agent, lane);
    else if (kind === "state") lane.state = wordsOf(entry.name);
    else if (kind === "action") lane.actions = actionsAfter(lane.actions, entry);
    else if (kind === "posture") lane.phase = wordsOf(entry.dominant);
    else lane.phase = PHASES.get(kind) ?? lane.phase;
    const label = lane.state ?? lane.actions.at(-1) ?? lane.phase ?? "";
    if (lane.spans.at(-1)?.t === t) lane.spans.pop();
    if (label !== (lane.spans.at(-1)?.label ?? "")) this.#append(lane.spans, { t, label });
  }

  #retire(agent: string, lane: Lane): void {
    Object.assign(lane, { hasLeft: true, state: undefined, actions: [], phase: undefined });
    if (this.#leavers.push(agent) <= this.limit) return;
    const oldest = this.#leavers.shift() ?? "";
    if (this.lanes.get(oldest)?.hasLeft) this.lanes.delete(oldest);
  }
}

/** The names of those that are under way. */
function actionsAfter(actions: string[], { action, state }: Entry): string[] {
  const name = structureOf(parse(action))?.name ?? "";
  if (state === "started") return [...actions.slice(1 - MOST_ACTIONS), name];
  const index = actions.indexOf(name);
  return index < 0 ? actions : actions.toSpliced(index, 1);
}
