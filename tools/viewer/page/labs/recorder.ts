// The approach that is being steered.
import { element, fill } from "../dom";
import type { Arena } from "./arena";
import { ArrowKeys } from "./arrow_keys";
import type { Collection } from "./collection";
import {
  type Frame, lastPose, type NavigationModel, type Pose, type Rules, type Walk,
} from "./navigation_model";
import { button, note, type Problem } from "./widgets";

const mostStepsAtOnce = 1000;

const key = (name: string): HTMLElement => element("kbd", {}, name);

/** The first is easy. The rest spread evenly round the target, and face every way. */
function startNumber(count: number): Pose {
  const bearing = 25 + 137.5 * count;
  const distance = 4.5 + 2 * ((0.41 * count) % 1);
  const radians = (bearing * Math.PI) / 180;
  return [distance * Math.cos(radians), distance * Math.sin(radians), bearing + 200 + 83 * count];
}

export class Recorder {
  readonly hint = element("p", { className: "lab-caption" });
  readonly readout = note();
  /** The keys, for a touch screen. */
  readonly pad = element("div", { className: "lab-row lab-pad" },
    this.#arrow("←", "ArrowLeft"), this.#arrow("↑", "ArrowUp"), this.#arrow("↓", "ArrowDown"),
    this.#arrow("→", "ArrowRight"), button("Enter", () => this.#enter()),
    button("Esc", () => void this.#next(() => this.#restart())));

  readonly #keys: ArrowKeys;
  #isListening = false;
  #frames: Frame[] = [];
  #unsent: string[] = [];
  #hasArrived = false;
  /** Until the next step, so that a double press is no mistake. */
  #isJustKept = false;
  /** Counts on from those that are here, so that no start is used twice. */
  #keptCount: number;
  /** Each thing that the keys ask for waits for the one before. */
  #work: Promise<unknown> = Promise.resolve();

  constructor(
    readonly model: NavigationModel, rules: Rules, readonly arena: Arena,
    readonly problem: Problem, readonly collection: Collection,
  ) {
    this.#keptCount = collection.count;
    this.#keys = new ArrowKeys(rules.step_seconds, (actions) => this.#take(actions));
    addEventListener("keydown", (event) => this.#isListening && this.#press(event));
    addEventListener("keyup", (event) => this.#keys.release(event));
    // Or the next Enter would press that button again.
    addEventListener("click", ({ target, detail }) => {
      if (this.#isListening && detail > 0 && target instanceof HTMLButtonElement) target.blur();
    });
    addEventListener("blur", () => this.#keys.releaseAll());
    void this.#next(() => this.#restart());
  }

  setListening(isListening: boolean): void {
    this.#isListening = isListening;
    if (!isListening) this.#keys.releaseAll();
  }

  #press(event: KeyboardEvent): void {
    const isForSlider = event.target instanceof HTMLInputElement && event.target.type === "range";
    const isForControl = event.target instanceof Element && event.target.matches("button, select");
    if (event.altKey) return;
    if (event.ctrlKey || event.metaKey) {
      const letter = event.key.toLowerCase();
      if (letter === "z" && !event.shiftKey) this.collection.undo();
      else if (letter === "z" || letter === "y") this.collection.redo();
      else return;
      event.preventDefault();
    } else if (!isForSlider && this.#keys.press(event)) {
      event.preventDefault();
      // So that Enter does not press the button that was last used.
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    } else if (event.key === "Escape") {
      void this.#next(() => this.#restart());
    } else if (event.key === "Enter" && event.repeat) {
      event.preventDefault();
    } else if (event.key === "Enter" && !isForControl) {
      this.#enter();
    }
  }

  #arrow(words: string, key: string): HTMLElement {
    return element("button", {
      onpointerdown: ({ timeStamp }) => this.#keys.press({ key, timeStamp }),
      onpointerup: ({ timeStamp }) => this.#keys.release({ key, timeStamp }),
      onpointerleave: ({ timeStamp }) => this.#keys.release({ key, timeStamp }),
    }, words);
  }

  #enter(): void {
    this.#keys.releaseAll();
    this.collection.expect(this.#next(() => this.#keep()));
    void this.#next(() => (this.#frames.length === 0 ? this.#restart() : undefined));
  }

  #next(task: () => Promise<void> | void): Promise<unknown> {
    this.#unsent = [];
    const done = this.#work.then(task);
    this.#work = done.catch(() => undefined);
    this.problem.watch(done);
    return this.#work;
  }

  /** Steps that are taken while an answer is awaited go together. */
  #take(actions: string[]): void {
    if (this.#unsent.length > 0 && this.#unsent.length + actions.length <= mostStepsAtOnce) {
      this.#unsent.push(...actions);
      return;
    }
    void this.#next(async () => {
      if (this.#unsent === actions) this.#unsent = [];
      if (this.#frames.length === 0) await this.#restart();
      const walk = await this.model.walk(lastPose(this.#frames), actions);
      this.#frames.splice(-1, 1, ...walk.frames);
      this.#isJustKept = false;
      this.problem.clear();
      this.#describe(walk);
    });
    this.#unsent = actions;
  }

  /** It needs no answer from the program, which may have stopped. */
  #keep(): void {
    if (this.#isJustKept) return;
    if (!this.#hasArrived)
      throw new Error("Not there yet: stand in the pale area, and face the white figure.");
    this.collection.keep(this.#frames);
    this.#keptCount++;
    this.#frames = [];
    this.#hasArrived = false;
    this.#isJustKept = true;
    this.arena.you.follow([]);
    this.hint.textContent = "";
    this.problem.clear();
  }

  async #restart(): Promise<void> {
    const walk = await this.model.walk(startNumber(this.#keptCount), []);
    this.#frames = walk.frames;
    this.arena.you.follow(this.#frames);
    this.#describe(walk);
  }

  #describe({ arrived, distance, facing_error }: Walk): void {
    this.#hasArrived = arrived;
    this.hint.classList.toggle("ready", arrived);
    if (arrived) {
      fill(this.hint, "Stop where you would to talk, and press ", key("Enter"), " to keep it.");
    } else {
      fill(this.hint, "You are blue. Walk with ", key("↑"), " ", key("↓"), " and turn with ",
        key("←"), " ", key("→"), " until you face the white figure from the pale area.");
    }
    const side = facing_error > 0 ? "left" : "right";
    const degrees = Math.abs(facing_error).toFixed(0);
    fill(this.readout, `${distance.toFixed(2)} m away, ${degrees}° to your ${side} · `,
      key("Esc"), " starts again");
    this.arena.stage.invalidate();
  }
}
