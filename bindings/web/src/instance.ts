// One copy of the program, with its own memory and files. native/bridge.h is its other side.
import createGlue from "conatus-glue";
import { ConatusError, messageOf } from "./errors.js";
import type { FileSystem } from "./file_system.js";
import { node } from "./node.js";

export interface Exports {
  /** @internal */
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(address: number): void;
  raise(signal: number): number;
  conatus_main(count: number, args: number): number;
  conatus_call_native(name: number, args: number): number;
  asyncify_start_unwind(stack: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(stack: number): void;
  asyncify_stop_rewind(): void;
}

interface Answer {
  result?: unknown;
  error?: string;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

function explainCrash(cause: unknown): string {
  const isOverflow = /call stack|too much recursion/i.test(messageOf(cause));
  return isOverflow ? "the program is nested too deeply for JavaScript's stack"
    : `conatus has crashed (${messageOf(cause)})`;
}

export class Instance {
  /** What the program calls, by name. */
  readonly callbacks = new Map<string, (...args: never[]) => unknown>();
  /** It has nothing to do for that long. This may return at once. */
  onWait: (milliseconds: number) => void = () => undefined;
  /** It has ended itself. An exception then leaves its stack. */
  onExit: (status: number) => void = () => undefined;
  exports!: Exports;
  #glue!: { FS: FileSystem };
  #crash?: ConatusError;

  private constructor() {}

  /** @internal Node's types have no WebAssembly, so the package's must not name it. */
  static async create(module: WebAssembly.Module): Promise<Instance> {
    const self = new Instance();
    self.#glue = await new Promise((resolve, reject) => {
      createGlue({
        instantiateWasm: (imports, receive) => WebAssembly.instantiate(module, imports)
          .then((instance) => {
            self.exports = instance.exports as unknown as Exports;
            receive(instance);
          }).catch(reject),
        environment: node && process.env.NO_COLOR ? { NO_COLOR: "1" } : {},
        wait: (milliseconds) => self.onWait(milliseconds),
        answer: (name, args) => self.#answer(self.#text(name), self.#text(args)),
        onExit: (status) => self.onExit(status),
        printErr: (line) => console.error(line),
        node,
      }).then(resolve, reject);
    });
    return self;
  }

  get files(): FileSystem {
    return this.#glue.FS;
  }

  /** It holds only until the program is next called, since its memory may grow. */
  get memory(): Uint8Array {
    return new Uint8Array(this.exports.memory.buffer);
  }

  get hasCrashed(): boolean {
    return this.#crash !== undefined;
  }

  call<Result = void>(name: string, ...args: unknown[]): Result {
    const given = [this.#copyText(name), this.#copyText(JSON.stringify(args))] as const;
    const address = this.guard(() => this.exports.conatus_call_native(...given)) >>> 0;
    const text = address === 0 ? '{"error": "the program ran out of memory"}' : this.#text(address);
    for (const each of [...given, address]) this.exports.free(each);
    const { result, error } = JSON.parse(text) as Answer;
    if (error !== undefined) throw new ConatusError(error);
    return result as Result;
  }

  /** What leaves the program as an exception has left it in no state to go on. */
  guard<Result>(work: () => Result): Result {
    if (this.#crash) throw this.#crash;
    try {
      return work();
    } catch (cause) {
      throw this.#crash ??= new ConatusError(explainCrash(cause), { cause });
    }
  }

  /** Gives the address of a copy with a zero after it, which the caller frees. */
  copy(bytes: Uint8Array): number {
    const address = this.guard(() => this.exports.malloc(bytes.length + 1)) >>> 0;
    if (address === 0) throw new ConatusError("the program ran out of memory");
    const { memory } = this;
    memory.set(bytes, address);
    memory[address + bytes.length] = 0;
    return address;
  }

  #copyText(text: string): number {
    return this.copy(encoder.encode(text));
  }

  #text(address: number): string {
    const { memory } = this;
    return decoder.decode(memory.subarray(address >>> 0, memory.indexOf(0, address >>> 0)));
  }

  #answer(name: string, args: string): number {
    let answer: Answer;
    try {
      const callback = this.callbacks.get(name);
      if (!callback) throw new ConatusError(`${name} is not available here`);
      answer = { result: callback(...JSON.parse(args) as never[]) };
    } catch (thrown) {
      answer = { error: messageOf(thrown).replace(/\p{Surrogate}/gu, "\uFFFD") };
    }
    return this.#copyText(JSON.stringify(answer));
  }
}
