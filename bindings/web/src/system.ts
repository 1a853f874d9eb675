// A multi-agent system. native/system.cpp is its other side.
import { type Action, type ActionOptions, Actions } from "./actions.js";
import { compile } from "./binary.js";
import { Completions } from "./completion.js";
import type { Answer } from "./context.js";
import { Environment, type EnvironmentClass, Environments } from "./environment.js";
import { ConatusError } from "./errors.js";
import { Folder, machinePath, useMachineFiles } from "./folder.js";
import { Instance } from "./instance.js";
import { checkedCount, checkedNumber, Link, type Name, nameOf } from "./link.js";
import { node } from "./node.js";
import type { Files } from "./protocol.js";
import { States } from "./states.js";
import { type Code, literal, type Literal, type Term } from "./terms.js";
import { checkedText, type Wire } from "./translator.js";

const CLOCKS = ["real", "virtual", "game"] as const;
const OPTIONS = ["clock", "seed", "files", "trace", "wasm"];

export interface SystemOptions {
  /** "virtual" unless given. */
  clock?: (typeof CLOCKS)[number];
  /** 0 unless given. */
  seed?: number | bigint;
  /** All the files that it can see. Without them it has the machine's in Node, and else none. */
  files?: Files;
  /** Whether to keep what `trace()` gives. */
  trace?: boolean;
  /** The address of conatus.wasm, or in Node its path, if it is not beside this script. */
  wasm?: string | URL;
}

/** Why `run` or `step` has returned. */
export type Progress = "on_time" | "idle" | "out_of_budget" | "waiting" | "stopped" | "paused";

/** A warning, or a failure that no plan has handled. What it lacks is empty or 0. */
export interface Problem {
  severity: "note" | "warning" | "error";
  /** For a failed goal, what error(Kind) says. */
  kind: string;
  agent: string;
  file: string;
  /** These two count from 1. */
  line: number;
  column: number;
  message: string;
  /** All of it, as the command would show it. */
  text: string;
}

function seedText(seed: number | bigint): string {
  const isWhole = typeof seed === "bigint" || Number.isSafeInteger(seed);
  if (isWhole && BigInt.asUintN(64, BigInt(seed)) === BigInt(seed)) return `${seed}`;
  throw new RangeError(`a seed is a whole number from 0 to 2^64 - 1, but got ${seed}`);
}

function addressOf(wasm: string | URL | undefined): URL {
  if (wasm === undefined) return new URL("./conatus.wasm", import.meta.url);
  const isPath = typeof wasm === "string" && !/^\w{2,}:/.test(wasm);
  return node && isPath ? node.url.pathToFileURL(wasm) : new URL(wasm, globalThis.location?.href);
}

/** Times are in milliseconds. Whatever it refuses throws, and it stays usable. */
export class System {
  readonly #link: Link;
  readonly #actions: Actions;
  readonly #environments: Environments;
  readonly #states: States;
  readonly #isVirtual: boolean;
  #makeOwnEnvironment?: () => Environment;
  #isRunning = false;
  #isPauseWanted = false;

  private constructor(instance: Instance, isVirtual: boolean) {
    if (!(instance instanceof Instance)) throw new TypeError("make one with await System.create()");
    this.#isVirtual = isVirtual;
    const link = this.#link = new Link(instance);
    const completions = new Completions(link);
    this.#actions = new Actions(link, completions);
    this.#environments = new Environments(link, completions);
    this.#states = new States(link, completions, this.#environments);
    this.onPrint((agent, line) => console.log(`[${agent}] ${line}`));
  }

  static async create(options: SystemOptions = {}): Promise<System> {
    const { clock = "virtual", seed = 0, files, wasm } = options;
    const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
    if (unknown) throw new TypeError(`there is no option ${unknown}, only ${OPTIONS.join(", ")}`);
    if (!CLOCKS.includes(clock)) throw new RangeError(`a clock is one of ${CLOCKS.join(", ")}`);
    const instance = await Instance.create(await compile(addressOf(wasm)));
    if (node && !files) useMachineFiles(instance.files);
    else new Folder(instance.files).fill(files ?? {});
    instance.call("create", CLOCKS.indexOf(clock), seedText(seed));
    if (options.trace) instance.call("startTrace");
    return new System(instance, clock === "virtual");
  }

  /** Such as "bar.tip(+Bill, -Tip)". Declare it before loading the agents that use it. */
  action<Signature extends string>(
    signature: Signature, run: Action<Signature>, options: ActionOptions = {}): void {
    this.#actions.declare(signature, run, options.kind, options.touches);
  }

  /** An arithmetic function, such as "geo.distance(+X, +Y)". */
  function<Signature extends string>(signature: Signature, apply: Action<Signature>): void {
    this.#actions.declare(signature, apply, "function");
  }

  /** Lets a project name it, as in `environment: lamp(500)` for the signature "lamp(+Delay)". */
  environment<Args extends unknown[]>(signature: string, type: EnvironmentClass<Args>): void {
    this.#environments.declare(
      signature, (args) => new type(this.#environments.world, ...args as Args));
  }

  /** Puts what your actions keep in each snapshot. */
  state<State>(name: string, save: () => State, restore: (state: State) => void): void {
    this.#states.declare(name, save, restore);
  }

  setParameter(name: string, value: Term): void {
    this.#link.change("setParameter", checkedText(name), this.#link.terms.encode(value));
  }

  setLimit(name: string, value: number): void {
    this.#link.read("setLimit", checkedText(name), checkedNumber(value));
  }

  /** Makes each reasoning cycle take that long. */
  setThinkTime(milliseconds: number): void {
    this.#link.read("setThinkTime", checkedNumber(milliseconds));
  }

  /** Such as "windows-1251", for files that are not UTF-8. */
  setEncoding(name: string): void {
    this.#link.read("setEncoding", checkedText(name));
  }

  /** A .mas2j, .jcm or .asl file, or a folder that holds a project. */
  loadProject(path: string): void {
    this.#link.change("loadProject", machinePath(checkedText(path)));
  }

  /** Gives text a file's name, for `addAgent`, includes and `.create_agent`. */
  addSource(file: string, text: string): void {
    this.#link.read("addSource", checkedText(file), checkedText(text));
  }

  /** Gives its name, which has a number added if it was taken. */
  addAgent(name: Name, file: string): string {
    return this.#link.change("addAgent", nameOf(name), machinePath(checkedText(file)));
  }

  /** A class and its arguments, or a call of one that has a name, such as `grid(8, 8)`. */
  setEnvironment<Args extends unknown[]>(type: EnvironmentClass<Args>, ...args: Args): void;
  setEnvironment(call: string | Literal | Code): void;
  setEnvironment(type: EnvironmentClass<unknown[]> | string | Literal | Code,
    ...args: unknown[]): void {
    if (type instanceof Environment)
      throw new TypeError("give the class and its arguments, as in setEnvironment(Lamp, 500)");
    if (typeof type !== "function")
      return this.#link.change("setEnvironment", this.#link.terms.encodeFormula(type));
    const earlier = this.#makeOwnEnvironment;
    const make = (): Environment => new type(this.#environments.world, ...args);
    if (!earlier)
      this.#environments.declare("javascript", () => (this.#makeOwnEnvironment ?? make)());
    this.#makeOwnEnvironment = make;
    try {
      this.setEnvironment(literal("javascript"));
    } catch (error) {
      this.#makeOwnEnvironment = earlier ?? make;
      throw error;
    }
  }

  removeAgent(agent: Name): void {
    this.#link.change("removeAgent", nameOf(agent));
  }

  addBelief(agent: Name, belief: Literal | Code): void {
    this.#change("addBelief", agent, belief);
  }

  /** Replaces those with the same name and first `keys` arguments. Gives whether any changed. */
  setBelief(agent: Name, belief: Literal | Code, keys = 0): boolean {
    return this.#change("setBelief", agent, belief, checkedCount(keys));
  }

  /** The first that fits. */
  removeBelief(agent: Name, pattern: Literal | Code): void {
    this.#change("removeBelief", agent, pattern);
  }

  /** A belief with source(percept). It needs no environment. */
  addPercept(agent: Name, percept: Literal | Code): void {
    this.#change("addPercept", agent, percept);
  }

  setPercept(agent: Name, percept: Literal | Code, keys = 0): boolean {
    return this.#change("setPercept", agent, percept, checkedCount(keys));
  }

  /** All that fit. Gives how many. */
  removePercepts(agent: Name, pattern: Literal | Code): number {
    return this.#change("removePercepts", agent, pattern);
  }

  addGoal(agent: Name, goal: Literal | Code): void {
    this.#change("addGoal", agent, goal);
  }

  /** All that fit. Gives how many. */
  dropGoal(agent: Name, pattern: Literal | Code): number {
    return this.#change("dropGoal", agent, pattern);
  }

  send(sender: Name, receiver: Name, performative: Name, content: Term): void {
    this.#link.terms.sweep();
    this.#link.change("send", nameOf(sender), nameOf(receiver), nameOf(performative),
      this.#link.terms.encode(content));
  }

  /** A string is read as AgentSpeak. To ask about a user's text, give a literal. */
  query(agent: Name, formula: string | Literal | Code, limit = Infinity): Answer[] {
    const { terms } = this.#link;
    return terms.decodeAnswers(
      this.#link.change("query", nameOf(agent), terms.encodeFormula(formula), checkedCount(limit)));
  }

  /** Reads a term from AgentSpeak. */
  parse(source: string): Term {
    return this.#link.terms.decode(this.#link.read("parse", checkedText(source)));
  }

  hasAgent(name: Name): boolean {
    return this.#link.read("hasAgent", nameOf(name));
  }

  parameter(name: string): Term {
    return this.#link.terms.decode(this.#link.read("parameter", checkedText(name)));
  }

  get agents(): string[] {
    return this.#link.read("agents");
  }

  get now(): number {
    return this.#link.read("now");
  }

  get metrics(): Record<string, number> {
    const [metrics] = this.#link.terms.decodeAnswers([this.#link.read("metrics")]);
    return metrics as Record<string, number>;
  }

  /** The second argument of .stopMAS, or 1 if the run ended with an error. */
  get exitStatus(): number {
    return this.#link.read("exitStatus");
  }

  get unhandledFailures(): number {
    return this.#link.read("unhandledFailures");
  }

  /** The last 100 that your actions, environment and listeners have thrown. */
  get exceptions(): readonly unknown[] {
    return this.#link.exceptions;
  }

  /** If it is in JavaScript. It is a new object after `restore`. */
  get currentEnvironment(): Environment | undefined {
    return this.#environments.current;
  }

  /** At first, lines go to `console.log`. */
  onPrint(listener: (agent: string, line: string) => void): void {
    this.#link.on("print", (agent: string, line: string) => void listener(agent, line));
  }

  /** It also hears the errors that loading then throws. With null, they go to `console.error`. */
  onProblem(listener: ((problem: Problem) => void) | null): void {
    this.#listen("problem", listener && ((problem: Problem) => listener(problem)));
  }

  /** `agent` is empty for the environment. */
  onTrace(listener: ((agent: string, event: Term) => void) | null): void {
    this.#listen("trace", listener && this.#withTerm(listener));
  }

  /** Each row of conatus.record. */
  onRow(listener: ((agent: string, row: Term) => void) | null): void {
    this.#listen("row", listener && this.#withTerm(listener));
  }

  /** Agents have done all that they can at the present time. */
  onInstant(listener: (() => void) | null): void {
    this.#listen("instant", listener);
  }

  /**
   * Until nothing can happen any more, or the clock shows `until`. Other JavaScript runs while the
   * agents sleep or wait for an async action, but not while they think.
   */
  async run(until?: number): Promise<Progress> {
    this.#requireRest("run");
    const call =
      until === undefined ? ["run"] as const : ["runUntil", checkedNumber(until)] as const;
    const link = this.#link;
    let sleep: number | undefined;
    link.instance.onWait = (milliseconds) => {
      sleep = milliseconds;
      link.read("pause");
    };
    let isAwaiting = false;
    this.#environments.onAwaiting = () => {
      isAwaiting = this.#isVirtual;
      if (isAwaiting) link.instance.onWait(0);
    };
    this.#isRunning = true;
    try {
      for (; !link.isClosed; await (isAwaiting ? this.#nextAsyncAct() : link.alarm.sleep(sleep))) {
        [sleep, isAwaiting] = [undefined, false];
        const progress = link.read<Progress>(call[0], call[1]);
        if (progress !== "paused" || this.#isPauseWanted || sleep === undefined) return progress;
      }
      return "stopped";
    } finally {
      this.#isRunning = this.#isPauseWanted = false;
      this.#environments.onAwaiting = undefined;
    }
  }

  /** Never sleeps. A budget ends it early: so many reasoning cycles, or that much real time. */
  step(milliseconds: number, budget?: { cycles: number } | { milliseconds: number }): Progress {
    this.#requireRest("step");
    const time = checkedNumber(milliseconds);
    if (!budget) return this.#link.read("stepFreely", time);
    if (typeof budget !== "object")
      throw new TypeError("a budget is { cycles: N } or { milliseconds: N }");
    return "cycles" in budget ? this.#link.read("step", time, checkedCount(budget.cycles))
      : this.#link.read("stepWithin", time, checkedNumber(budget.milliseconds));
  }

  /** Makes the present or else the next `run` or `step` return after its round. */
  pause(): void {
    this.#isPauseWanted = this.#isRunning;
    this.#link.change("pause");
  }

  /** The whole state, with the sources, as the bytes of a snapshot file. */
  save(): Uint8Array {
    if (this.#environments.asyncActs.count() > 0)
      throw new ConatusError("cannot save while the environment's async act is under way");
    let snapshot = new Uint8Array();
    this.#link.on("saved", (address: number, size: number) => {
      snapshot = this.#link.instance.memory.slice(address, address + size);
    });
    this.#link.read("save");
    this.#link.instance.callbacks.delete("saved");
    return snapshot;
  }

  /** Replaces all but the declarations and listeners. With a seed, chance takes another course. */
  restore(snapshot: Uint8Array, seed?: number | bigint): void {
    if (!(snapshot instanceof Uint8Array)) throw new TypeError("a snapshot is a Uint8Array");
    const branch = seed === undefined ? "" : seedText(seed);
    const { instance } = this.#link;
    const address = instance.copy(snapshot);
    try {
      this.#link.change("restore", address, snapshot.length, branch);
    } finally {
      instance.exports.free(address);
    }
  }

  /** Gives living agents the plans that their sources have now. Gives how many that changed. */
  reload(): number {
    return this.#link.change("reload");
  }

  /** With the option `trace`: the text of a trace file so far, which `conatus view` plays. */
  trace(): string {
    return this.#link.read("trace");
  }

  /** Ends the environment and cancels async actions. One that is just dropped is freed too. */
  close(): void {
    if (this.#link.isClosed) return;
    if (!this.#link.instance.hasCrashed) this.#link.read("close");
    this.#link.close();
    this.#actions.cancelAll();
  }

  /** Waits until one of them has ended. */
  async #nextAsyncAct(): Promise<void> {
    const { asyncActs } = this.#environments;
    const count = asyncActs.count();
    while (count > 0 && asyncActs.count() === count && !this.#isPauseWanted)
      await this.#link.alarm.sleep(Infinity);
  }

  #change<Result = void>(name: string, agent: Name, term: Literal | Code, keys?: number): Result {
    this.#link.terms.sweep();
    return this.#link.change(name, nameOf(agent), this.#link.terms.encodeLiteral(term), keys);
  }

  #listen<Args extends unknown[]>(name: string, listener: ((...args: Args) => void) | null): void {
    this.#link.on(name, (...args: Args) => void listener?.(...args));
    this.#link.read("listen", name, listener !== null);
  }

  #withTerm(listener: (agent: string, term: Term) => void): (agent: string, wire: Wire) => void {
    return (agent, wire) => listener(agent, this.#link.terms.decode(wire));
  }

  #requireRest(call: string): void {
    if (this.#isRunning)
      throw new ConatusError(`${call}() cannot be called while the system is running`);
  }
}
