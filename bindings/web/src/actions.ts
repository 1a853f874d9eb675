// Actions and functions in JavaScript. native/actions.cpp is their other side.
import type { Completion, Completions } from "./completion.js";
import { Caller, type Context } from "./context.js";
import { ConatusError } from "./errors.js";
import type { Link } from "./link.js";
import { literal, type Term, toSource } from "./terms.js";
import { checkedText, type Wire } from "./translator.js";

// An agent may give any term, so the function's author says what is expected.
// eslint-disable-next-line @typescript-eslint/no-explicit-any
type Input = any;

/** One for each argument up to the last +. */
type Inputs<Signature> = Signature extends `${string}+${string}`
  ? [Input, ...Signature extends `${string},${infer Rest}` ? Inputs<Rest> : []] : [];

/** It takes the inputs and then the context. Inputs whose number may vary come as one array. */
export type Action<Signature extends string = string> =
  string extends Signature ? (...args: Input[]) => unknown
    : Signature extends `${string}${"[" | "..."}${string}`
      ? (inputs: Input[], context: Context) => unknown
      : (...args: [...Inputs<Signature>, Context]) => unknown;

const KINDS = ["plain", "generator", "async"] as const;
const TOUCHES = ["nothing", "tracked", "local", "reads", "serial"] as const;

export interface ActionOptions {
  /** Needed only if the function is not written with `async` or `*`, but gives what those do. */
  kind?: (typeof KINDS)[number];
  /** All but "serial" run in the round, and must not use the system. */
  touches?: (typeof TOUCHES)[number];
}

interface Declared {
  run: (...args: unknown[]) => unknown;
  outputs: number;
  varies: boolean;
}

function kindOf(run: unknown): (typeof KINDS)[number] {
  const tag = Object.prototype.toString.call(run);
  if (tag === "[object AsyncGeneratorFunction]")
    throw new TypeError("an action may be async or a generator, but not both");
  if (tag === "[object GeneratorFunction]") return "generator";
  return tag === "[object AsyncFunction]" ? "async" : "plain";
}

function refuseUnfinished(result: unknown): void {
  if (result instanceof Promise) {
    result.catch(() => undefined);
    throw new ConatusError(
      'it gave a promise; make it async, or declare it with { kind: "async" }');
  }
  if (Object.prototype.toString.call(result) === "[object Generator]")
    throw new ConatusError('it gave a generator; declare it with { kind: "generator" }');
}

/** Undefined if the action has failed. */
function outputsOf(result: unknown, count: number): Term[] | undefined {
  refuseUnfinished(result);
  if (count === 0) return result === false ? undefined : [];
  if (result === undefined || result === null) return undefined;
  if (count === 1) return [result];
  if (Array.isArray(result) && result.length === count) return result as Term[];
  throw new ConatusError(
    `it has ${count} outputs, so it needs an array of as many, but gave ${toSource(result)}`);
}

export class Actions {
  readonly #link: Link;
  readonly #declared: Declared[] = [];
  readonly #searches = new Map<number, [Iterator<unknown>, Caller, Declared]>();
  readonly #pending = new Map<number, AbortController>();
  #lastSearch = 0;

  constructor(link: Link, completions: Completions) {
    this.#link = link;
    link.on("act", (number: number, inputs: Wire[]) => {
      const [result, , { outputs }] = this.#invoke(number, inputs);
      return this.#encode(outputsOf(result, outputs));
    });
    link.on("evaluate", (number: number, inputs: Wire[]) => {
      const [result] = this.#invoke(number, inputs);
      refuseUnfinished(result);
      return link.terms.encode(result as Term);
    });
    link.on("search", (number: number, inputs: Wire[]) => {
      const [answers, ...rest] = this.#invoke(number, inputs);
      const iterator = (answers as Iterable<unknown>)[Symbol.iterator]();
      this.#searches.set(++this.#lastSearch, [iterator, ...rest]);
      return this.#lastSearch;
    });
    link.on("nextAnswer", (search: number) => this.#nextAnswer(search));
    link.on("endSearch", (search: number) => {
      const [answers] = this.#searches.get(search) ?? [];
      this.#searches.delete(search);
      answers?.return?.();
    });
    link.on("start", (number: number, inputs: Wire[], done: number) => {
      const controller = new AbortController();
      this.#pending.set(done, controller);
      void this.#perform(number, inputs, completions.make(done), controller.signal)
        .finally(() => this.#pending.delete(done));
    });
    link.on("cancelled", (done: number) => {
      this.#pending.get(done)?.abort();
      this.#pending.delete(done);
    });
  }

  cancelAll(): void {
    for (const controller of this.#pending.values()) controller.abort();
  }

  declare(signature: string, run: unknown, kind: string | undefined, touches = "serial"): void {
    if (typeof run !== "function") throw new TypeError(`${signature} needs a function`);
    if (!(TOUCHES as readonly string[]).includes(touches))
      throw new RangeError(`touches is one of ${TOUCHES.join(", ")}`);
    if (kind !== undefined && ![...KINDS, "function"].includes(kind))
      throw new RangeError(`kind is one of ${KINDS.join(", ")}`);
    const shape = this.#link.read<Omit<Declared, "run">>("shapeOf", checkedText(signature));
    this.#link.read("declare", this.#declared.length, kind ?? kindOf(run), signature,
      (TOUCHES as readonly string[]).indexOf(touches));
    this.#declared.push({ run: run as Declared["run"], ...shape });
  }

  #invoke(number: number, wires: Wire[], signal?: AbortSignal): [unknown, Caller, Declared] {
    const action = this.#declared[number] as Declared;
    const { run, varies } = action;
    const inputs = this.#link.terms.decodeAll(wires);
    this.#link.terms.sweep();
    const caller = new Caller(this.#link);
    const result = caller.open(() => {
      if (signal) caller.outlast(signal);
      return varies ? run(inputs, caller) : run(...inputs, caller);
    });
    return [result, caller, action];
  }

  #encode(outputs: Term[] | undefined): Wire[] | false {
    return outputs?.map((each) => this.#link.terms.encode(each)) ?? false;
  }

  /** Null once there are no more. */
  #nextAnswer(search: number): Wire[] | false | null {
    const found = this.#searches.get(search);
    if (!found) return null;
    const [answers, caller, { outputs }] = found;
    this.#link.terms.sweep();
    const next = caller.open(() => answers.next());
    return next.done ? null : this.#encode(outputsOf(next.value, outputs));
  }

  async #perform(number: number, inputs: Wire[], done: Completion,
    signal: AbortSignal): Promise<void> {
    try {
      const [promise, , { outputs }] = this.#invoke(number, inputs, signal);
      const result: unknown = await promise;
      const terms = outputsOf(result, outputs);
      if (terms) done.succeed(outputs > 1 ? terms : terms[0]);
      else done.fail(`the action gave ${String(result)}`);
    } catch (thrown) {
      if (signal.aborted || this.#link.instance.hasCrashed) return;
      const text = this.#link.keep(thrown);
      const isLate = thrown instanceof Error && thrown.name === "TimeoutError";
      done.fail(text,
        isLate ? [literal("error", literal("timeout")), literal("error_msg", text)] : []);
    }
  }
}
