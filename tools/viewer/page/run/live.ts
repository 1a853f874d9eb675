// Follows a run as it happens. It shows each batch over the time until the next, so that people
// move smoothly, and it holds only the latest batch.
import type { Link, Status, TraceRecord } from "../link";
import { Floor } from "./floor";
import { countUntil, History } from "./history";
import { applyEntry, entriesOf, type Entry } from "./records";
import { Run } from "./run";

const REMEMBERED = 200;
const SECONDS_BETWEEN_BATCHES = 0.05;

export class Live extends Run {
  #pending: Entry[] = [];
  #latest = 0;
  /** Of the run's time to real time, until the next batch. */
  #pace = 0;
  #refusal = "";

  constructor(private readonly link: Link, private readonly onStatus: (status: Status) => void) {
    super();
    void link.listen((records) => this.#receive(records), () => this.#lose());
  }

  play(): void {
    this.#ask("play");
  }

  pause(): void {
    this.#ask("pause");
  }

  step(): void {
    this.#ask("step");
  }

  setSpeed(speed: number): void {
    this.#ask("speed", { speed });
  }

  override set(name: string, value: string): void {
    this.#ask("set", { name, value });
  }

  protected tick(seconds: number): boolean {
    this.#advance(Math.min(this.#latest, this.time + seconds * this.#pace));
    return this.time < this.#latest;
  }

  #ask(command: string, fields?: object): void {
    this.#refusal = "";
    this.link.ask(command, fields).catch((error: Error) => {
      this.notice = this.#refusal = error.message;
      this.announce();
    });
  }

  #receive(records: TraceRecord[]): void {
    // An agent may trace a `header` of its own, but that has a time.
    const isFresh = records[0]?.kind === "header" && records[0].t === undefined;
    if (isFresh) {
      this.floor = new Floor();
      this.history = new History(REMEMBERED);
      this.#pending = [];
      this.#latest = 0;
      this.jumps++;
    }
    const status = records.at(-1) as Status;
    if (status.kind !== "status") return;
    this.onStatus(status);

    this.#advance(this.#latest);
    this.#pending = entriesOf(records.slice(0, -1), this.#latest);
    this.#latest = Math.max(this.#latest, status.t, this.#pending.at(-1)?.t ?? 0);
    this.#pace = (this.#latest - this.time) / SECONDS_BETWEEN_BATCHES;
    ({ state: this.state, speed: this.speed, controls: this.controls } = status);
    this.notice = this.state === "ended" ? "The run has ended." : this.#refusal;
    if (isFresh || this.state !== "running") this.#advance(this.#latest);
    else this.startTicking();
    this.announce();
  }

  #advance(time: number): void {
    this.time = time;
    for (const entry of this.#pending.splice(0, countUntil(this.#pending, time))) {
      applyEntry(this.floor, entry);
      this.history.add(entry);
    }
  }

  #lose(): void {
    if (this.state !== "ended") this.notice = "The connection to conatus is lost.";
    this.state = "ended";
    this.announce();
  }
}
