import type { Link } from "./link.js";
import type { Term } from "./terms.js";

/** Ends an action for which an intention is waiting. Only the first ending counts. */
export interface Completion {
  /** Its intention was dropped or failed, its agent died, or the run ended. */
  readonly isCancelled: boolean;
  /** `result` unifies with the whole of an environment's action. */
  succeed(result?: Term): void;
  /**
   * An Error as the reason gives its text. A failure plan gets the annotations, such as
   * error(timeout), in place of the usual ones.
   */
  fail(reason?: Term, annotations?: Term[]): void;
}

/** Those of one system. native/completions.h knows each by a number. */
export class Completions {
  readonly #link: Link;
  readonly #numbers = new WeakMap<object, number>();
  readonly #ended = new WeakSet<Completion>();

  constructor(link: Link) {
    this.#link = link;
  }

  make(number: number): Completion {
    const link = this.#link;
    const end = (name: string, ...parts: Term[]): void => {
      if (this.hasEnded(done) || link.isClosed) return;
      link.change(name, number, ...parts.map((each) => link.terms.encode(each)));
      this.#ended.add(done);
    };
    const isCancelled = (): boolean =>
      !this.hasEnded(done) && (link.isClosed || link.read<boolean>("isCancelled", number));
    const done: Completion = {
      get isCancelled() {
        return isCancelled();
      },
      succeed: (result) => end("succeed", result === undefined ? [] : [result]),
      fail: (reason = "the action failed", annotations = []) =>
        end("fail", reason instanceof Error ? link.keep(reason) : reason, annotations),
    };
    this.#numbers.set(done, number);
    return done;
  }

  hasEnded(done: Completion): boolean {
    return this.#ended.has(done);
  }

  /** Undefined unless it is one of this system's. */
  numberOf(done: object): number | undefined {
    return this.#numbers.get(done);
  }
}
