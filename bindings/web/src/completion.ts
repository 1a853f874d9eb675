import type { Link } from "./link.js";
import type { Term } from "./terms.js";

/** Ends an action for which an intention is waiting. Only the first ending counts. */
export interface Completion {
  /** Aborts if the intention is dropped or fails, its agent dies, or the run ends. */
  readonly signal: AbortSignal;
  /** `result` unifies with the whole of an environment's action. */
  succeed(result?: Term): void;
  /** A failure plan gets the annotations, such as error(timeout), in place of the usual ones. */
  fail(reason: Term, annotations?: Term[]): void;
}

/** The actions of one system that have yet to end. */
export class Completions {
  readonly #link: Link;
  readonly #open = new Map<number, AbortController>();
  readonly #numbers = new WeakMap<object, number>();

  constructor(link: Link) {
    this.#link = link;
    link.on("cancelled", (number: number) => this.#cancel(number));
  }

  make(number: number, isCancelled = false): Completion {
    const controller = new AbortController();
    if (isCancelled) controller.abort();
    else this.#open.set(number, controller);
    const end = (name: string, encode: () => unknown[]): void => {
      if (!this.#open.has(number) || this.#link.isClosed) return;
      this.#link.change(name, number, ...encode());
      this.#open.delete(number);
    };
    const all = (terms: Term[]): unknown[] => terms.map((each) => this.#link.terms.encode(each));
    const done: Completion = {
      get signal() {
        return controller.signal;
      },
      succeed: (result) => end("succeed", () => [all(result === undefined ? [] : [result])]),
      fail: (reason, annotations = []) => end("fail", () => [...all([reason]), all(annotations)]),
    };
    this.#numbers.set(done, number);
    return done;
  }

  /** Undefined unless it is one of this system's. */
  numberOf(done: object): number | undefined {
    return this.#numbers.get(done);
  }

  cancelAll(): void {
    for (const number of this.#open.keys()) this.#cancel(number);
  }

  #cancel(number: number): void {
    const controller = this.#open.get(number);
    this.#open.delete(number);
    controller?.abort();
  }
}
