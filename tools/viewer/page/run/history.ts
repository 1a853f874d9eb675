// What has happened, in order of time: all of a replay, or the recent past of a live run.
import type { AgentReference } from "../link";
import type { Entry } from "./records";
import { SpaceLog } from "./spaces";
import { numberOf, parse, structureOf, textOf, wordsOf } from "./terms";

interface Timed {
  t: number;
}

/** It lasts until the next one. With no label, the agent is doing nothing that we know of. */
export interface Span extends Timed {
  label: string;
}

export interface Lane {
  agent: AgentReference;
  /** Among the agents that have had its name. */
  ordinal: number;
  since: number;
  spans: Span[];
  /** A span's label is the first of these four that the agent has. */
  work?: string;
  state?: string;
  actions: string[];
  phase?: string;
  hasLeft: boolean;
}

export interface Line extends Timed {
  /** From 0, so that a gap shows. */
  number: number;
  author: string;
  text: string;
}

export interface Message extends Timed {
  /** Among all of the run's, from 1. */
  number: number;
  from: string;
  to: string;
  performative: string;
  content: string;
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
  readonly lanes = new Set<Lane>();
  readonly metrics = new Map<string, Sample[]>();
  readonly series = new Map<string, Sample[]>();
  readonly spaces: SpaceLog;
  readonly auctions: Entry[] = [];
  readonly output: Line[] = [];
  readonly problems: Line[] = [];
  /** Only of a replay. A live page asks for them. */
  readonly messages: Message[] = [];
  /** The latest agent of each name. */
  readonly #named = new Map<string, Lane>();
  readonly #leavers: Lane[] = [];

  /** No list grows beyond twice `limit`. */
  constructor(private readonly limit = Infinity) {
    this.spaces = new SpaceLog(limit === Infinity);
  }

  add(entry: Entry): void {
    const { kind, t } = entry;
    if (kind === "print") this.#write(this.output, entry);
    else if (kind === "problem") this.#write(isNote(entry) ? this.output : this.problems, entry);
    else if (kind === "message") this.#noteMessage(entry);
    else if (kind === "auction" || kind === "seat_auction") this.#append(this.auctions, entry);
    else if (kind === "metric") this.#measure(wordsOf(entry.name), entry.value, t);
    else if (kind === "series") this.#measure(wordsOf(entry.name), entry.value, t, this.series);
    else if (kind === "space") this.spaces.add(entry);
    else if (kind === "world") this.#followWork(entry);
    else if (kind === "end") {
      for (const each of Object.entries(entry.metrics ?? {})) this.#measure(...each, t);
    } else if (entry.agent) this.#follow(entry);
  }

  /** Takes the curves and the timelines before that time from another history of the same run. */
  inherit(other: History, time: number): void {
    for (const [name, samples] of this.metrics) {
      const earlier = other.metrics.get(name)?.filter(({ t }) => t < (samples[0]?.t ?? 0)) ?? [];
      this.metrics.set(name, [...earlier, ...samples]);
    }
    const spans = new Map([...other.lanes].map(({ agent, spans }) => [agent.id, spans]));
    for (const lane of this.lanes) {
      const old = spans.get(lane.agent.id)?.filter(({ t }) => t < time) ?? [];
      const last = old.at(-1)?.t ?? -1;
      lane.spans = [...old, ...lane.spans.filter(({ t }) => t > last)];
    }
  }

  /** The one that had the name at that time. */
  agentAt(name: string, time: number): AgentReference {
    const lane = [...this.lanes]
      .findLast(({ agent, since }) => agent.name === name && since <= time);
    return lane?.agent ?? { name, label: name };
  }

  #append<Item>(items: Item[], item: Item): void {
    if (items.push(item) > 2 * this.limit) items.splice(0, this.limit);
  }

  #labelOf(name: string): string {
    return this.#named.get(name)?.agent.label ?? name;
  }

  #noteMessage({ t, agent, to, performative, content }: Entry): void {
    this.messages.push({
      t, number: this.messages.length + 1,
      from: this.#labelOf(agent), to: this.#labelOf(wordsOf(to)),
      performative: wordsOf(performative), content: wordsOf(content),
    });
  }

  #write(lines: Line[], { t, agent, text }: Entry): void {
    const author = this.#labelOf(agent);
    const number = (lines.at(-1)?.number ?? -1) + 1;
    this.#append(lines, { t, number, author, text: wordsOf(text) });
  }

  #measure(name: string, field: unknown, t: number, into = this.metrics): void {
    // JSON has no such numbers, so they come as text.
    const value = /^(NaN|-?Infinity)$/.test(wordsOf(field)) ? Number(field) : numberOf(field);
    if (value === undefined) return;
    let samples = into.get(name) ?? [];
    // Thinned, and not cut, so that the curve still shows the whole run.
    if (samples.length >= 2 * this.limit) samples = samples.filter((_, index) => index % 2 === 0);
    if (samples.at(-1)?.t === t) samples.pop();
    samples.push({ t, value });
    if (into.has(name) || into.size < this.limit) into.set(name, samples);
  }

  #follow(entry: Entry): void {
    const { kind, agent, t } = entry;
    const known = this.#named.get(agent);
    const lane = known && kind !== "joined" ? known : this.#addLane(entry, known);
    if (lane.hasLeft) return;
    if (kind === "left") this.#retire(lane);
    else if (kind === "state") lane.state = wordsOf(entry.name);
    else if (kind === "action") lane.actions = actionsAfter(lane.actions, entry);
    else if (kind === "posture") lane.phase = wordsOf(entry.dominant);
    else lane.phase = PHASES.get(kind) ?? lane.phase;
    this.#relabel(lane, t);
  }

  #followWork({ t, fact, holds }: Entry): void {
    if (typeof fact !== "string" || !fact.startsWith("working(")) return;
    const [actor, activity, seconds] = structureOf(parse(fact))?.terms ?? [];
    const lane = this.#named.get(textOf(actor));
    if (!lane || lane.hasLeft) return;
    const label = activity === "wait" && seconds === "open" ? "wait for crew" : textOf(activity);
    lane.work = holds === true ? label : undefined;
    this.#relabel(lane, t);
  }

  #relabel(lane: Lane, t: number): void {
    const label = lane.work ?? lane.state ?? lane.actions.at(-1) ?? lane.phase ?? "";
    if (lane.spans.at(-1)?.t === t) lane.spans.pop();
    if (label !== (lane.spans.at(-1)?.label ?? "")) this.#append(lane.spans, { t, label });
  }

  /** Only a live run gives ids and ordinals. */
  #addLane({ kind, agent: name, t, ...fields }: Entry, earlier?: Lane): Lane {
    const given = kind === "joined" ? fields : undefined;
    const ordinal = numberOf(given?.ordinal) ?? (earlier?.ordinal ?? 0) + 1;
    const label = ordinal === 1 ? name : `${name} (${ordinal})`;
    const agent = { name, id: numberOf(given?.id), label };
    const lane = { agent, ordinal, since: t, spans: [], actions: [], hasLeft: false };
    this.lanes.add(lane);
    this.#named.set(name, lane);
    return lane;
  }

  #retire(lane: Lane): void {
    lane.work = lane.state = lane.phase = undefined;
    Object.assign(lane, { hasLeft: true, actions: [] });
    this.#leavers.push(lane);
    for (const oldest of this.#leavers.splice(0, this.#leavers.length - this.limit)) {
      this.lanes.delete(oldest);
      if (this.#named.get(oldest.agent.name) === oldest) this.#named.delete(oldest.agent.name);
    }
  }
}

/** Such as "note: reloaded 2 agents". A trace gives notes the same kind as problems. */
function isNote({ text }: Entry): boolean {
  return /(?:^|: )(error|warning|note): /.exec(wordsOf(text))?.[1] === "note";
}

/** The names of those that are under way. */
function actionsAfter(actions: string[], { action, state }: Entry): string[] {
  const name = structureOf(parse(action))?.name ?? "";
  if (state === "started") return [...actions.slice(1 - MOST_ACTIONS), name];
  const index = actions.indexOf(name);
  return index < 0 ? actions : actions.toSpliced(index, 1);
}
