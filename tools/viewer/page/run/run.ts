// A run as the page sees it, whether live or replayed.
import type { Control, Status } from "../link";
import { Floor } from "./floor";
import type { Area } from "./geometry";
import { History, type Message } from "./history";

export const MOST_MESSAGES = 500;

export abstract class Run {
  /** As it is at `time`. */
  floor = new Floor();
  history = new History();
  time = 0;
  state: Status["state"] = "paused";
  /** Null if it cannot be changed. */
  speed: number | null = 1;
  controls: Control[] = [];
  /** For the user, if something has gone wrong. */
  problem = "";
  /** Those that have been delivered by now. */
  messageCount = 0;
  /** Those at the end of a trace that a replay has no room for. */
  unshownMessages = 0;
  /** Counts the times that the picture did not follow from the one before. */
  jumps = 0;
  /** Of a replay. */
  readonly duration?: number;

  readonly #listeners: (() => void)[] = [];
  #isTicking = false;

  abstract play(): void;
  abstract pause(): void;
  abstract step(): void;
  abstract setSpeed(speed: number): void;
  /** The last MOST_MESSAGES, oldest first. */
  abstract latestMessages(): Promise<Message[]>;
  /** Only a replay has this. */
  seek?(time: number): void;
  /** Only a live run has this. The value is AgentSpeak text. */
  set?(name: string, value: string): void;

  /** Round all that is known to be anywhere at any time. */
  get extent(): Area | undefined {
    return this.floor.extent;
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  protected announce(): void {
    for (const listener of this.#listeners) listener();
  }

  /** Moves on by that many real seconds. True if there is further to go. */
  protected abstract tick(seconds: number): boolean;

  protected startTicking(): void {
    if (this.#isTicking) return;
    this.#isTicking = true;
    let last = performance.now();
    const onFrame = (): void => {
      const now = performance.now();
      this.#isTicking = this.tick((now - last) / 1000);
      last = now;
      if (this.#isTicking) requestAnimationFrame(onFrame);
      this.announce();
    };
    requestAnimationFrame(onFrame);
  }
}
