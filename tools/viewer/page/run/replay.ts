// Plays a whole trace, forwards from the nearest of some copies of the floor.
import type { SweepChart } from "../scene/series";
import { Floor } from "./floor";
import type { Area } from "./geometry";
import { countUntil, type Message } from "./history";
import { applyEntry, entriesOf, type Entry } from "./records";
import { MOST_MESSAGES, Run } from "./run";

export interface Recording {
  name: string;
  /** By the program, and not from a file. */
  served: boolean;
  cut: boolean;
  unshownMessages: number;
  records: unknown[];
  /** In place of records, for a file of series. */
  charts: SweepChart[] | null;
}

const ENTRIES_BETWEEN_COPIES = 1000;
// So that a page that was hidden goes on from where it was.
const LONGEST_TICK = 0.5;

export class Replay extends Run {
  override readonly duration: number;
  readonly #entries: Entry[];
  readonly #copies: { applied: number; floor: Floor }[] = [];
  readonly #extent?: Area;
  #applied = 0;

  constructor({ records, cut, unshownMessages }: Recording) {
    super();
    this.unshownMessages = unshownMessages;
    this.#entries = entriesOf(records);
    this.duration = this.#entries.at(-1)?.t ?? 0;
    if (cut) this.problem = `This trace was cut short at ${this.duration.toFixed(1)} s.`;

    const floor = new Floor();
    let nextCopy = 0;
    for (const [applied, entry] of this.#entries.entries()) {
      if (applied === nextCopy) {
        this.#copies.push({ applied, floor: floor.copy() });
        // The copies together are then no larger than the trace.
        nextCopy += Math.max(ENTRIES_BETWEEN_COPIES, floor.size);
      }
      applyEntry(floor, entry);
      this.history.add(entry);
    }
    this.#extent = floor.extent;
    this.#goTo(0);
  }

  override get extent(): Area | undefined {
    return this.#extent;
  }

  play(): void {
    if (this.time >= this.duration) this.seek(0);
    this.state = "running";
    this.startTicking();
    this.announce();
  }

  pause(): void {
    this.state = "paused";
    this.announce();
  }

  step(): void {
    this.#goTo(this.#entries[this.#applied]?.t ?? this.duration);
    this.pause();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.announce();
  }

  latestMessages(): Promise<Message[]> {
    const count = this.messageCount;
    return Promise.resolve(this.history.messages.slice(Math.max(0, count - MOST_MESSAGES), count));
  }

  override seek(time: number): void {
    this.#goTo(time);
    this.jumps++;
    this.announce();
  }

  protected tick(seconds: number): boolean {
    if (this.state !== "running") return false;
    this.#goTo(this.time + Math.min(seconds, LONGEST_TICK) * (this.speed ?? 1));
    if (this.time >= this.duration) this.state = "paused";
    return this.state === "running";
  }

  #goTo(time: number): void {
    this.time = Math.max(0, Math.min(time, this.duration));
    this.messageCount = countUntil(this.history.messages, this.time);
    const wanted = countUntil(this.#entries, this.time);
    const copy = this.#copies.findLast(({ applied }) => applied <= wanted);
    if (copy && (wanted < this.#applied || copy.applied > this.#applied)) {
      this.floor = copy.floor.copy();
      this.#applied = copy.applied;
    }
    for (const entry of this.#entries.slice(this.#applied, wanted)) applyEntry(this.floor, entry);
    this.#applied = wanted;
  }
}
