// The conatus command, the checker and the labs for a page. All of it runs in workers.
import { compile } from "./binary.js";
import type {
  Exit, Files, Finding, FromWorker, Hover, Position, Requests, Stream, Suggestion, ToWorker,
  TraceRecord,
} from "./protocol.js";

export type {
  Exit, Files, Finding, Hover, Place, Position, Range, Stream, Suggestion, TraceRecord,
} from "./protocol.js";

const STATUS_FAILED = 1;
const STATUS_STOPPED = 130;
const MILLISECONDS_TO_END = 500;

export interface Listeners {
  /** What a terminal would show, in order. A piece may be part of a line, or many lines. */
  output?(text: string, stream: Stream): void;
  /**
   * For `run --view`: the viewer's records. Each batch ends with a `status`, but for the first. A
   * `header` starts afresh: what follows it restates all that still holds.
   */
  records?(batch: TraceRecord[]): void;
}

/** One worker, and the requests that it has yet to answer. */
class Connection {
  readonly #worker: Worker;
  readonly #started: Promise<void>;
  readonly #waiting = new Map<number, [(result: unknown) => void, (error: Error) => void]>();
  #lastId = 0;
  #end?: Error;

  constructor(script: URL, module: Promise<WebAssembly.Module>, listeners: Listeners = {}) {
    this.#worker = new Worker(script, { type: "module" });
    this.#worker.onerror = (event) => this.close(event.message || `cannot load ${script.href}`);
    this.#worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#receive(data, listeners);
    this.#started = module.then((compiled) => this.#post({ module: compiled }),
      (error: Error) => this.close(error.message));
  }

  get isClosed(): boolean {
    return this.#end !== undefined;
  }

  async request<Name extends keyof Requests>(
    request: Name, ...args: Parameters<Requests[Name]>
  ): Promise<ReturnType<Requests[Name]>> {
    if (this.#end) throw this.#end;
    const id = ++this.#lastId;
    const answer = new Promise((resolve, reject) => this.#waiting.set(id, [resolve, reject]));
    this.#started.then(() => this.#post({ id, request, args }))
      .catch((error: Error) => this.close(error.message));
    return (await answer) as ReturnType<Requests[Name]>;
  }

  close(reason: string): void {
    this.#end ??= new Error(reason);
    this.#worker.terminate();
    for (const [, reject] of this.#waiting.values()) reject(this.#end);
    this.#waiting.clear();
  }

  #post(message: ToWorker): void {
    this.#worker.postMessage(message);
  }

  #receive(message: FromWorker, listeners: Listeners): void {
    if (this.#end) return;
    if (!("id" in message)) this.#post({ taken: true });
    if ("output" in message) return listeners.output?.(message.output, message.stream);
    if ("batch" in message) return listeners.records?.(JSON.parse(message.batch) as TraceRecord[]);
    if ("error" in message && message.isFatal) return this.close(message.error);
    const [resolve, reject] = this.#waiting.get(message.id) ?? [];
    this.#waiting.delete(message.id);
    if ("error" in message) reject?.(new Error(message.error));
    else resolve?.(message.result);
  }
}

/** A `conatus` command that is under way, in a worker of its own. */
export interface Command {
  /** Never rejects: if the worker is lost, the cause goes to stderr and the status is 1. */
  readonly exit: Promise<Exit>;
  /** A command of the viewer, for `run --view`. Rejects with an Error for the user. */
  ask<Answer>(command: string, fields?: object): Promise<Answer>;
  /** Like Ctrl-C. A command that has not ended half a second later loses its worker. */
  stop(): Promise<Exit>;
}

export class Engine {
  readonly #script: URL;
  readonly #binary: URL;
  readonly #helpers = new Map<"checker" | "labs", Connection>();

  /** `folder` is the address of worker.js and conatus.wasm. They are loaded when first needed. */
  constructor(folder?: string | URL) {
    const base = folder === undefined ? undefined : new URL(folder, location.href);
    // Bundlers look for this very form of address, and copy the file that it names.
    this.#script = base ? new URL("worker.js", base) : new URL("./worker.js", import.meta.url);
    this.#binary =
      base ? new URL("conatus.wasm", base) : new URL("./conatus.wasm", import.meta.url);
  }

  /** Fetches and compiles conatus.wasm, which the other calls would do first. */
  async load(): Promise<void> {
    await compile(this.#binary);
  }

  /**
   * Does `conatus ...args` in a folder that holds `files`: `run`, `test`, `check`, `doc` or `new`.
   * A run with `--view` lasts until it is stopped, since it can still go back after its end.
   */
  start(files: Files, args: string[], listeners: Listeners = {}): Command {
    const connection = new Connection(this.#script, compile(this.#binary), listeners);
    let isStopped = false;
    const exit = connection.request("command", files, args).catch((error: Error) => {
      if (!isStopped) listeners.output?.(`error: ${error.message}\n`, "stderr");
      return { status: isStopped ? STATUS_STOPPED : STATUS_FAILED, files: {} };
    }).finally(() => connection.close("the run is over"));
    return {
      exit,
      ask: async <Answer>(command: string, fields: object = {}) =>
        (await connection.request("ask", { command, ...fields })) as Answer,
      stop: () => {
        isStopped = true;
        const timer = setTimeout(() => connection.close("the run is over"), MILLISECONDS_TO_END);
        connection.request("interrupt").catch(() => undefined);
        return exit.finally(() => clearTimeout(timer));
      },
    };
  }

  /** The checker's messages for every source and project file. */
  check(files: Files): Promise<Finding[]> {
    return this.#helper("checker").request("check", files);
  }

  complete(files: Files, file: string, position: Position): Promise<Suggestion[]> {
    return this.#helper("checker").request("complete", files, file, position);
  }

  hover(files: Files, file: string, position: Position): Promise<Hover | null> {
    return this.#helper("checker").request("hover", files, file, position);
  }

  /** A command of the viewer whose name starts with "lab.". It needs no run. */
  async lab<Answer>(command: string, fields: object = {}): Promise<Answer> {
    return (await this.#helper("labs").request("lab", { command, ...fields })) as Answer;
  }

  /** Ends the workers of the checker and the labs. They start again when needed. */
  close(): void {
    for (const helper of this.#helpers.values()) helper.close("the engine was closed");
  }

  #helper(name: "checker" | "labs"): Connection {
    let helper = this.#helpers.get(name);
    if (!helper || helper.isClosed)
      this.#helpers.set(name, helper = new Connection(this.#script, compile(this.#binary)));
    return helper;
  }
}
