// Environments in JavaScript. native/environment.cpp is their other side.
import { AsyncActs } from "./async_acts.js";
import type { Completion, Completions } from "./completion.js";
import { ConatusError } from "./errors.js";
import { checkedNumber, type Link, type Name, nameOf } from "./link.js";
import { type Code, Literal, type Term } from "./terms.js";
import { checkedText, type Wire } from "./translator.js";

/** What an environment can do. Times are in milliseconds. */
export interface World {
  readonly now: number;
  /** For these agents, or else for all, present and future. */
  addPercept(percept: Literal | Code, agents?: Name | Name[]): void;
  /** Removes every one that unifies. */
  removePercept(pattern: Literal | Code, agents?: Name | Name[]): void;
  /** Calls the environment's `woken` with `token`, once that time has passed. */
  wakeAfter(milliseconds: number, token?: Term): void;
  /** The same, if and when that action is cancelled. */
  wakeOnCancel(done: Completion, token: Term): void;
  /** While this is set, a run waits for your code rather than ending when nothing can happen. */
  keepAlive(isAlive: boolean): void;
  /** In [0, 1), from the environment's own stream. */
  random(): number;
  parameter(name: string): Term;
  metric(name: string, value: number): void;
  trace(event: Literal): void;
  print(line: string): void;
  /** Finds a file as an include would. */
  readFile(name: string): string;
  stop(exitStatus?: number): void;
}

/** The world around the agents. No agent runs during its calls. */
export abstract class Environment {
  constructor(readonly world: World) {}

  /**
   * The intention waits until `done` is used. An exception fails the action. If this is async, a
   * run waits for it, and the virtual clock stands still meanwhile.
   */
  abstract act(agent: string, action: Literal, done: Completion): void | Promise<void>;
  woken?(token: Term): void;
  joined?(agent: string): void;
  left?(agent: string): void;
  /** Every agent is waiting, and time is about to move on. */
  settled?(): void;
  /** The run has ended, or a step has. */
  stopped?(): void;
  /** The run is over for good. */
  closing?(): void;
  /** What a snapshot is to hold. Without these two, it holds the object's own fields. */
  save?(): unknown;
  restore?(state: unknown): void;
}

export type EnvironmentClass<Args extends unknown[]> =
  new (world: World, ...args: Args) => Environment;

const HOOKS = ["woken", "joined", "left", "settled", "stopped", "closing"] as const;

function worldOf(link: Link, completions: Completions, acts: AsyncActs): World {
  const changePercepts = (verb: string) => (term: Literal | Code, agents?: Name | Name[]): void => {
    const wire = link.terms.encodeLiteral(term);
    if (agents === undefined) link.change(`world.${verb}ForAll`, wire);
    else link.change(`world.${verb}For`, wire, [agents].flat().map(nameOf));
  };
  return {
    get now() {
      return link.read<number>("world.now");
    },
    addPercept: changePercepts("add"),
    removePercept: changePercepts("remove"),
    wakeAfter: (time, token = true) =>
      link.change("world.wakeAfter", checkedNumber(time), link.terms.encode(token)),
    wakeOnCancel: (done, token) =>
      link.change("world.wakeOnCancel", completions.numberOf(done) ?? 0, link.terms.encode(token)),
    keepAlive: (isAlive) => acts.keepAlive(Boolean(isAlive)),
    random: () => link.read("world.random"),
    parameter: (name) => link.terms.decode(link.read("world.parameter", checkedText(name))),
    metric: (name, value) => link.read("world.metric", checkedText(name), checkedNumber(value)),
    trace: (event) => link.read("world.trace", link.terms.encodeLiteral(event)),
    print: (line) => link.read("world.print", checkedText(line)),
    readFile: (name) => link.read("world.readFile", checkedText(name)),
    stop: (status = 0) => link.change("world.stop", checkedNumber(status)),
  };
}

/** The classes that a system knows, and the object that it has made of one. */
export class Environments {
  readonly world: World;
  readonly asyncActs: AsyncActs;
  current?: Environment;
  /** Every agent is waiting, and some for an async `act`. */
  onAwaiting?: () => void;
  readonly #link: Link;
  readonly #completions: Completions;
  readonly #makers: ((args: Term[]) => Environment)[] = [];
  /** With no action left to fail, they count as exceptions of the next hook. */
  readonly #lateExceptions: unknown[] = [];

  constructor(link: Link, completions: Completions) {
    this.#link = link;
    this.#completions = completions;
    this.asyncActs = new AsyncActs(link, completions);
    this.world = worldOf(link, completions, this.asyncActs);
    link.on("createEnvironment", (number: number, args: Wire[]) => {
      this.asyncActs.forget();
      const made = this.#makers[number]?.(link.terms.decodeAll(args));
      if (typeof made?.act !== "function") throw new ConatusError("it has no method act");
      this.current = made;
      return HOOKS.filter((hook) => hook === "settled" || typeof made[hook] === "function");
    });
    link.on("environment.act", (agent: string, action: Wire, done: number) =>
      this.#act(agent, action, completions.make(done)));
    link.on("environment.hook", (hook: (typeof HOOKS)[number], ...wires: Wire[]) => {
      if (this.#lateExceptions.length > 0) throw this.#lateExceptions.shift();
      const args = link.terms.decodeAll(wires) as [string];
      link.terms.sweep();
      this.current?.[hook]?.(...args);
      if (hook === "settled" && this.asyncActs.count() > 0) this.onAwaiting?.();
    });
  }

  declare(signature: string, make: (args: Term[]) => Environment): void {
    this.#link.read("declareEnvironment", this.#makers.length, checkedText(signature));
    this.#makers.push(make);
  }

  #act(agent: string, wire: Wire, done: Completion): void {
    const { terms } = this.#link;
    const term = terms.decode(wire);
    // As a term, dict([...]) would be an object.
    const action = term instanceof Literal ? term
      : new Literal(String((wire as Wire[])[1]), terms.decodeAll((wire as Wire[][])[2] ?? []));
    terms.sweep();
    const fail = (thrown: unknown): void => {
      if (this.#completions.hasEnded(done)) this.#lateExceptions.push(thrown);
      else done.fail(this.#link.keep(thrown));
    };
    try {
      const result = this.current?.act(agent, action, done);
      if (result instanceof Promise) this.asyncActs.add(done, result.catch(fail));
    } catch (thrown) {
      fail(thrown);
    }
  }
}
