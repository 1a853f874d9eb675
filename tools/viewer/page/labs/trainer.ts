// Trains a clone, sends it walking, and shows what it has learnt.
import { element } from "../dom";
import { actionColours, type Arena, colours } from "./arena";
import type { Frame, NavigationModel, Pose, Rules, Run, Trained } from "./navigation_model";
import { button, Check, group, note, type Problem, row, Slider, swatch } from "./widgets";

function outcomeOf({ arrived, intruded, frames }: Run): string {
  const ending = `${arrived ? "arrived" : "gave up"} after ${frames.length - 1} steps`;
  return `The clone ${ending}${intruded ? ", and came too near" : ""}.`;
}

export class Trainer {
  readonly groups: HTMLElement[];

  readonly #train = button("Train a clone", () => this.problem.attempt(this.#learn()));
  readonly #watch = button("Watch again",
    () => this.problem.attempt(this.#walk(this.#nextStart())));
  readonly #practises = new Check(["Let it learn from its own runs too"]);
  readonly #report = element("p", { role: "status" });
  readonly #outcome = element("p", { role: "status" });
  readonly #showsRecorded = new Check([swatch(colours.you), "Recorded paths"], () => this.#layer());
  readonly #showsRuns = new Check(
    [swatch(colours.clone), "The clone's paths", swatch(colours.failed), "gave up"],
    () => this.#layer());
  readonly #showsMap = new Check(["Map of its actions"], () => this.problem.attempt(this.#map()));
  readonly #turned = new Slider(
    { label: "Degrees turned from the target", most: 180, step: 10, ends: ["left", "right"] },
    () => this.problem.attempt(this.#map()));
  readonly #mapKey: HTMLElement;

  #approaches: Frame[][] = [];
  #trained?: Trained;
  #run?: Run;
  #watchedCount = 0;
  #isTraining = false;
  #isMapping = false;

  constructor(
    readonly model: NavigationModel, readonly rules: Rules, readonly arena: Arena,
    readonly problem: Problem,
  ) {
    const legend = [...actionColours].map(([action, colour]) =>
      element("span", {}, swatch(colour), action.replace("_", " ")));
    this.#mapKey = element("div", {}, note("Its first action at each place."),
      this.#turned.root, element("div", { className: "lab-legend" }, ...legend));
    // The arrow keys go back to steering.
    this.#turned.root.onpointerup = ({ target }) => (target as HTMLElement).blur();
    this.#showsMap.input.checked = false;
    this.groups = [
      group("2 · Train and watch", this.#practises.root, row(this.#train, this.#watch),
        this.#report, this.#outcome),
      group("3 · Compare", this.#showsRecorded.root, this.#showsRuns.root, this.#showsMap.root,
        this.#mapKey),
    ];
    arena.onClick((x, y) => this.problem.attempt(this.#walk([x, y, this.#nextStart()[2]])));
    arena.onCloneDone = () => (this.#outcome.textContent = this.#run ? outcomeOf(this.#run) : "");
    this.setApproaches([]);
  }

  /** The clone of the earlier ones is put away. */
  setApproaches(approaches: Frame[][]): void {
    this.#approaches = approaches;
    this.#adopt(undefined);
  }

  async #learn(): Promise<void> {
    const approaches = this.#approaches;
    const rounds = this.#practises.input.checked ? this.rules.most_rounds : 0;
    let trained: Trained | undefined;
    this.#isTraining = true;
    this.#adopt(undefined);
    try {
      trained = await this.model.train(approaches, rounds);
    } finally {
      this.#isTraining = false;
      this.#adopt(approaches === this.#approaches ? trained : undefined);
    }
    await Promise.all([this.#walk(this.#nextStart()), this.#map()]);
  }

  #adopt(trained: Trained | undefined): void {
    this.#trained = trained;
    const { runs = [] } = trained ?? {};
    const arrivals = runs.filter(({ arrived }) => arrived);
    const intrusions = runs.filter(({ intruded }) => intruded);
    this.arena.arrivals.show(arrivals.map(({ frames }) => frames));
    this.arena.failures.show(runs.filter(({ arrived }) => !arrived).map(({ frames }) => frames));
    this.arena.clone.follow([]);
    this.arena.showMap();
    this.#outcome.textContent = "";
    this.#report.textContent = this.#isTraining ? "Training…" : "";
    if (trained) {
      this.#report.textContent = `It arrives from ${arrivals.length} of ${runs.length} starts, ` +
        `and comes too near in ${intrusions.length}. It has ${trained.samples} samples, and ` +
        `stops within ${trained.goal.toFixed(2)} m. Click the floor to start it there.`;
    }
    this.#train.disabled = this.#isTraining || this.#approaches.length === 0;
    for (const control of [this.#watch, this.#showsRuns.input, this.#showsMap.input])
      control.disabled = !trained;
    this.#layer();
  }

  #layer(): void {
    const { recorded, arrivals, failures, stage } = this.arena;
    recorded.root.visible = this.#showsRecorded.input.checked;
    arrivals.root.visible = failures.root.visible = this.#showsRuns.input.checked;
    this.#mapKey.hidden = !this.#trained || !this.#showsMap.input.checked;
    stage.invalidate();
  }

  /** Goes round the nearest of the evaluation's starts, which are the first quarter. */
  #nextStart(): Pose {
    const runs = this.#trained?.runs ?? [];
    const index = (61 + 38 * this.#watchedCount++) % (runs.length / 4);
    const [x = 0, y = 0, heading = 0] = runs[index]?.frames[0] ?? [];
    return [x, y, heading];
  }

  async #walk(start: Pose): Promise<void> {
    const trained = this.#trained;
    if (!trained) return;
    const run = await this.model.run(trained.clone, start);
    if (trained !== this.#trained) return;
    this.#run = run;
    this.arena.clone.follow(run.frames);
    this.#outcome.textContent = this.arena.clone.isDone ? outcomeOf(run) : "The clone is walking.";
    this.arena.stage.invalidate();
  }

  /** Asks for one at a time, and again if the slider or the clone has changed meanwhile. */
  async #map(): Promise<void> {
    this.#layer();
    const trained = this.#trained;
    if (!trained || !this.#showsMap.input.checked) return this.arena.showMap();
    if (this.#isMapping) return;
    this.#isMapping = true;
    const right = this.#turned.value;
    const map = await this.model.map(trained.clone, -right)
      .finally(() => (this.#isMapping = false));
    const isWanted = trained === this.#trained && this.#showsMap.input.checked;
    if (isWanted) this.arena.showMap(map);
    if (!isWanted || right !== this.#turned.value) await this.#map();
  }
}
