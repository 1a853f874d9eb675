import { ConatusError } from "./errors.js";
import { checkedCount, checkedNumber, type Link } from "./link.js";
import type { Code, Literal, Term } from "./terms.js";
import { checkedText, type Wire } from "./translator.js";

const AGGREGATES = ["sum", "mean", "min", "max", "count", "last"] as const;

/** The value of each named variable. */
export type Answer = Record<string, Term>;

/** The agent that calls an action. After an `await`, only `agent` and `signal` still work. */
export interface Context {
  readonly agent: string;
  /** For an async action: it aborts when nothing waits for the result any more. */
  readonly signal: AbortSignal;
  /** Milliseconds since the start. */
  readonly now: number;
  /** In [0, 1). The system's seed fixes these, and a snapshot holds them. */
  random(): number;
  print(line: string): void;
  warn(message: string): void;
  query(formula: string | Literal | Code, limit?: number): Answer[];
  addBelief(belief: Literal | Code): void;
  removeBelief(pattern: Literal | Code): void;
  addGoal(goal: Literal | Code): void;
  parameter(name: string): Term;
  /** Without `aggregate`, only one agent may report it. */
  metric(name: string, value: number, aggregate?: (typeof AGGREGATES)[number]): void;
  /** Adds a row such as census(age(34)) to its table. */
  record(row: Literal): void;
  trace(event: Literal): void;
}

export class Caller implements Context {
  readonly #link: Link;
  #isOpen = false;
  #agent?: string;
  #signal?: AbortSignal;

  constructor(link: Link) {
    this.#link = link;
  }

  /** It can be used while `work` runs. */
  open<Result>(work: () => Result): Result {
    this.#isOpen = true;
    try {
      return work();
    } finally {
      this.#isOpen = false;
    }
  }

  /** While it is open: keeps what an async action can use later. */
  outlast(signal: AbortSignal): void {
    this.#agent = this.agent;
    this.#signal = signal;
  }

  get agent(): string {
    return this.#agent ?? this.#call("agent");
  }

  get signal(): AbortSignal {
    return this.#signal ??= new AbortController().signal;
  }

  get now(): number {
    return this.#call("now");
  }

  random(): number {
    return this.#call("random");
  }

  print(line: string): void {
    this.#call("print", checkedText(line));
  }

  warn(message: string): void {
    this.#call("warn", checkedText(message));
  }

  query(formula: string | Literal | Code, limit = Infinity): Answer[] {
    const { terms } = this.#link;
    return terms.decodeAnswers(
      this.#call("query", terms.encodeFormula(formula), checkedCount(limit)));
  }

  addBelief(belief: Literal | Code): void {
    this.#give("addBelief", belief);
  }

  removeBelief(pattern: Literal | Code): void {
    this.#give("removeBelief", pattern);
  }

  addGoal(goal: Literal | Code): void {
    this.#give("addGoal", goal);
  }

  parameter(name: string): Term {
    return this.#link.terms.decode(this.#call<Wire>("parameter", checkedText(name)));
  }

  metric(name: string, value: number, aggregate?: (typeof AGGREGATES)[number]): void {
    const index = aggregate === undefined ? -1 : AGGREGATES.indexOf(aggregate);
    if (aggregate !== undefined && index < 0)
      throw new RangeError(`an aggregate is one of ${AGGREGATES.join(", ")}`);
    this.#call("metric", checkedText(name), checkedNumber(value), index);
  }

  record(row: Literal): void {
    this.#give("record", row);
  }

  trace(event: Literal): void {
    this.#give("trace", event);
  }

  #give(name: string, term: Literal | Code): void {
    this.#call(name, this.#link.terms.encodeLiteral(term));
  }

  #call<Result = void>(name: string, ...args: unknown[]): Result {
    if (!this.#isOpen)
      throw new ConatusError(`a context's ${name} works only during its action, before any await`);
    return this.#link.read<Result>(`caller.${name}`, ...args);
  }
}
