// The calls of an environment's `act` that gave a promise, and are still under way.
import type { Completion, Completions } from "./completion.js";
import type { Link } from "./link.js";

/** The engine knows nothing of their promises, and would end the run without them. */
export class AsyncActs {
  readonly #link: Link;
  readonly #completions: Completions;
  readonly #open = new Set<Completion>();
  #isAliveAnyway = false;

  constructor(link: Link, completions: Completions) {
    this.#link = link;
    this.#completions = completions;
  }

  /** Of those that an intention still waits for. */
  count(): number {
    for (const done of this.#open)
      if (this.#completions.hasEnded(done) || done.isCancelled) this.#remove(done);
    return this.#open.size;
  }

  add(done: Completion, work: Promise<void>): void {
    this.#open.add(done);
    this.#update();
    void work.finally(() => this.#remove(done));
  }

  /** What the environment itself asks for. */
  keepAlive(isAlive: boolean): void {
    this.#isAliveAnyway = isAlive;
    this.#update();
  }

  /** For a new environment. */
  forget(): void {
    this.#open.clear();
    this.#isAliveAnyway = false;
  }

  #remove(done: Completion): void {
    if (this.#open.delete(done) && !this.#link.isClosed) this.#update();
  }

  #update(): void {
    this.#link.change("world.keepAlive", this.#isAliveAnyway || this.#open.size > 0);
  }
}
