// What the parts of one System share.
import { Alarm } from "./alarm.js";
import { ConatusError, messageOf } from "./errors.js";
import type { Instance } from "./instance.js";
import { Literal, typeOf } from "./terms.js";
import { checkedText, Translator } from "./translator.js";

const MOST_EXCEPTIONS = 100;

/** A string, or an atom. */
export type Name = string | Literal;

export function nameOf(name: Name): string {
  if (typeof name === "string") return checkedText(name);
  if (name instanceof Literal && name.args.length === 0) return name.name;
  throw new TypeError(`expected a name, as a string or an atom, but got ${typeOf(name)}`);
}

export function checkedNumber(number: number): number {
  if (Number.isFinite(number)) return number;
  const given = typeof number === "number" ? number : typeOf(number);
  throw new TypeError(`expected a finite number, but got ${given}`);
}

export function checkedCount(count: number): number {
  if (count === Infinity) return 2 ** 32 - 1;
  if (Number.isInteger(count) && count >= 0) return Math.min(count, 2 ** 32 - 1);
  throw new RangeError(`expected a whole number from 0 up, but got ${count}`);
}

export class Link {
  /** Ends the sleep of a run. */
  readonly alarm = new Alarm();
  /** The latest that the user's code has thrown. */
  readonly exceptions: unknown[] = [];
  #open?: { instance: Instance; terms: Translator };

  constructor(instance: Instance) {
    this.#open = { instance, terms: new Translator(instance) };
  }

  get isClosed(): boolean {
    return !this.#open;
  }

  get instance(): Instance {
    return this.#parts.instance;
  }

  get terms(): Translator {
    return this.#parts.terms;
  }

  /** For a call that gives agents nothing to do. */
  read<Result = void>(name: string, ...args: unknown[]): Result {
    const latest = this.exceptions.at(-1);
    try {
      return this.instance.call<Result>(name, ...args);
    } catch (error) {
      if (error instanceof ConatusError && this.exceptions.at(-1) !== latest)
        error.cause ??= this.exceptions.at(-1);
      throw error;
    }
  }

  change<Result = void>(name: string, ...args: unknown[]): Result {
    this.alarm.wake();
    return this.read<Result>(name, ...args);
  }

  /** The program calls `callback` by that name. */
  on<Args extends unknown[]>(name: string, callback: (...args: Args) => unknown): void {
    this.instance.callbacks.set(name, (...args) => {
      try {
        return callback(...args as unknown as Args);
      } catch (thrown) {
        this.keep(thrown);
        throw thrown;
      }
    });
  }

  /** Gives its message. */
  keep(thrown: unknown): string {
    if (this.exceptions.push(thrown) > MOST_EXCEPTIONS) this.exceptions.shift();
    return messageOf(thrown).replace(/\p{Surrogate}/gu, "\uFFFD");
  }

  /** Nothing else holds the instance, so its memory can then be collected. */
  close(): void {
    this.#open = undefined;
    this.alarm.wake();
  }

  get #parts(): { instance: Instance; terms: Translator } {
    if (!this.#open) throw new ConatusError("the system has been closed");
    return this.#open;
  }
}
