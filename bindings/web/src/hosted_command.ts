// A command in a worker, whose terminal and viewer are in the page.
import { Alarm } from "./alarm.js";
import { runCommand } from "./command.js";
import { Folder } from "./folder.js";
import type { Instance } from "./instance.js";
import type { Exit, Files, FromWorker, Stream } from "./protocol.js";

/** Of the messages that the page has yet to take. Beyond that, the run waits for it. */
const MOST_UNREAD = 4;
const SIGINT = 2;

export class HostedCommand {
  readonly #instance: Instance;
  readonly #post: (message: FromWorker) => void;
  readonly #alarm = new Alarm();
  readonly #questions = new Map<number, [(json: string) => void, (error: Error) => void]>();
  #lastQuestion = 0;
  #unread = 0;
  #isBehind = false;

  constructor(instance: Instance, post: (message: FromWorker) => void) {
    this.#instance = instance;
    this.#post = post;
    instance.callbacks.set("openView", () => undefined);
    instance.callbacks.set("answered", (id: number, json: string) => this.#take(id)?.[0](json));
    instance.callbacks.set(
      "refused", (id: number, message: string) => this.#take(id)?.[1](new Error(message)));
  }

  /** `end` is called before the command tidies up, so that the page need not wait for that. */
  async run(files: Files, args: string[], end: (exit: Exit) => void): Promise<void> {
    const folder = new Folder(this.#instance.files);
    folder.fill(files);
    const decoders = { stdout: new TextDecoder(), stderr: new TextDecoder() };
    await runCommand(this.#instance, args, {
      write: (bytes: Uint8Array, stream: Stream) =>
        this.#send({ output: decoders[stream].decode(bytes, { stream: true }), stream }),
      isTerminal: () => false,
      wait: (milliseconds) => this.#wait(milliseconds),
      exit: (status) => end({ status, files: folder.changes() }),
    });
  }

  async ask(command: object): Promise<unknown> {
    const id = ++this.#lastQuestion;
    this.#instance.call("ask", id, command);
    this.#alarm.wake();
    const json = new Promise<string>((...ends) => this.#questions.set(id, ends));
    return JSON.parse(await json) as unknown;
  }

  interrupt(): void {
    this.#instance.guard(() => this.#instance.exports.raise(SIGINT));
    this.#unread = -Infinity;
    this.#alarm.wake();
  }

  /** The page has taken a message. */
  acknowledge(): void {
    --this.#unread;
    if (this.#isBehind) this.#alarm.wake();
  }

  #take(id: number): [(json: string) => void, (error: Error) => void] | undefined {
    const ends = this.#questions.get(id);
    this.#questions.delete(id);
    return ends;
  }

  #send(message: FromWorker): void {
    ++this.#unread;
    this.#post(message);
  }

  async #wait(milliseconds: number): Promise<void> {
    for (const event of this.#instance.call<string>("readFeed").split("\n\n")) {
      const batch = /^id: \d+\ndata: (.*)/s.exec(event)?.[1];
      if (batch) this.#send({ batch });
    }
    await this.#alarm.sleep(milliseconds);
    for (this.#isBehind = true; this.#unread > MOST_UNREAD;) await this.#alarm.sleep(Infinity);
    this.#isBehind = false;
  }
}
