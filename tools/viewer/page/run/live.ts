// Follows a run as it happens. It shows each batch over the time until the next, so that people
// move smoothly, and it holds only the latest batch.
import type { Link, Status, TraceRecord } from "../link";
import { Floor } from "./floor";
import { countUntil, History, type Message } from "./history";
import { applyEntry, entriesOf, type Entry } from "./records";
import { Run } from "./run";

const REMEMBERED = 200;
const SECONDS_BETWEEN_BATCHES = 0.05;

export class Live extends Run {
  /** Unknown while there is no connection. */
  past?: Status["past"];
  /** What the page knew when the run was furthest on, since a fresh start tells little of it. */
  #furthest = { history: this.history, time: 0 };
  #jumpsOfRun = 0;
  /** The latest time that was asked for, until the program has taken that up. */
  #wantedTime?: number;
  #pending: Entry[] = [];
  #latest = 0;
  /** Of the run's time to real time, until the next batch. */
  #pace = 0;
  #refusal = "";
  #isClosed = false;

  constructor(private readonly link: Link, private readonly onStatus: (status: Status) => void) {
    super();
    link.listen((records) => this.#receive(records), () => this.#lose());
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

  stepBack(): void {
    this.#ask("step_back");
  }

  get isOnItsWay(): boolean {
    return this.#wantedTime !== undefined;
  }

  /** One request at a time, since a slider asks more often than the run can be replayed. */
  goTo(time: number): void {
    const wasOnItsWay = this.isOnItsWay;
    this.#wantedTime = time;
    if (!wasOnItsWay) void this.#followWantedTime();
  }

  async #followWantedTime(): Promise<void> {
    for (let asked; asked !== this.#wantedTime;)
      await this.#request("go_to", { t: (asked = this.#wantedTime) });
    this.#wantedTime = undefined;
  }

  setSpeed(speed: number): void {
    this.#ask("speed", { speed });
  }

  latestMessages(): Promise<Message[]> {
    return this.link.ask("messages");
  }

  override set(name: string, value: string): void {
    this.#ask("set", { name, value });
  }

  protected tick(seconds: number): boolean {
    this.#advance(Math.min(this.#latest, this.time + seconds * this.#pace));
    return this.time < this.#latest;
  }

  #ask(command: string, fields?: object): void {
    void this.#request(command, fields);
  }

  async #request(command: string, fields?: object): Promise<void> {
    this.problem = this.#refusal = "";
    await this.link.ask(command, fields).catch((error: Error) => {
      this.problem = this.#refusal = error.message;
      this.announce();
    });
  }

  #receive(records: TraceRecord[]): void {
    // An agent may trace a `header` of its own, but that has a time.
    const isFresh = records[0]?.kind === "header" && records[0].t === undefined;
    if (isFresh) {
      this.#noteFurthest();
      this.floor = new Floor();
      this.history = new History(REMEMBERED);
      this.#pending = [];
      this.#latest = 0;
      this.jumps++;
    }
    if (records.at(-1)?.kind === "closed") {
      // The connection may have failed before this news came.
      this.problem = "";
      this.#isClosed = true;
      return this.#end();
    }
    const status = records.at(-1) as Status;
    if (status.kind !== "status") return;
    this.onStatus(status);

    this.#advance(this.#latest);
    this.#pending = entriesOf(records.slice(0, -1), this.#latest);
    this.#latest = Math.max(this.#latest, status.t, this.#pending.at(-1)?.t ?? 0);
    this.#pace = (this.#latest - this.time) / SECONDS_BETWEEN_BATCHES;
    ({ state: this.state, speed: this.speed, controls: this.controls } = status);
    this.past = status.past;
    this.messageCount = status.messages;
    this.problem = this.#refusal;
    if (isFresh || this.state !== "running") this.#advance(this.#latest);
    else this.startTicking();
    if (status.jumps !== this.#jumpsOfRun) this.history.inherit(this.#furthest.history, this.time);
    this.#jumpsOfRun = status.jumps;
    // News of the end may come by another page, and so before the last batch.
    if (this.#isClosed) this.#end();
    else this.announce();
  }

  #noteFurthest(): void {
    this.#advance(this.#latest);
    const isInPast = this.past !== undefined && "isShown" in this.past && this.past.isShown;
    if (!isInPast || this.time > this.#furthest.time)
      this.#furthest = { history: this.history, time: this.time };
  }

  #advance(time: number): void {
    this.time = time;
    for (const entry of this.#pending.splice(0, countUntil(this.#pending, time))) {
      applyEntry(this.floor, entry);
      this.history.add(entry);
    }
  }

  #lose(): void {
    if (this.state !== "ended") this.problem = "The connection to conatus is lost.";
    this.#end();
  }

  #end(): void {
    this.state = "ended";
    this.past = undefined;
    this.announce();
  }
}
