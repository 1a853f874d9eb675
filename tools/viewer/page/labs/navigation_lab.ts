// Steer a figure up to another, and see a clone learn to do as you did.
import { element, fill } from "../dom";
import type { Link } from "../link";
import type { Panel } from "../panel";
import { Arena } from "./arena";
import { Collection } from "./collection";
import { NavigationModel } from "./navigation_model";
import { Recorder } from "./recorder";
import { Trainer } from "./trainer";
import { button, note, Problem, row } from "./widgets";

export class NavigationLab implements Panel {
  readonly root = element("section", { className: "lab navigation-lab" });

  readonly #model: NavigationModel;
  readonly #problem = new Problem();
  #parts?: Promise<{ arena: Arena; recorder: Recorder }>;

  constructor(link: Link) {
    this.#model = new NavigationModel(link);
    fill(this.root, element("div", { className: "empty" }, this.#problem.root));
  }

  setVisible(isVisible: boolean): void {
    this.root.hidden = !isVisible;
    if (isVisible && !this.#parts) {
      this.#problem.clear();
      this.#parts = this.#build();
      // So that it tries again when its tab is next opened.
      this.#parts.catch(() => (this.#parts = undefined));
    }
    if (!this.#parts) return;
    this.#problem.watch(this.#parts.then(({ arena, recorder }) => {
      arena.stage.setVisible(isVisible);
      recorder.setListening(isVisible);
    }));
  }

  async #build(): Promise<{ arena: Arena; recorder: Recorder }> {
    const model = this.#model;
    const problem = this.#problem;
    const rules = await model.rules();
    const arena = new Arena(rules);
    const trainer = new Trainer(model, rules, arena, problem);
    const collection = new Collection(model, rules, problem, (approaches) => {
      arena.showRecorded(approaches);
      trainer.setApproaches(approaches);
    });
    const recorder = new Recorder(model, rules, arena, problem, collection);
    const views = row(button("Orbit", () => arena.stage.setView("orbit")),
      button("Top", () => arena.stage.setView("top")));
    const introduction = element("div", {}, element("h3", {}, "Clone the way you walk up"),
      note("At each step, a clone does what you did in the most similar situation."));
    fill(this.root,
      element("div", { className: "lab-view" }, arena.stage.root,
        element("div", { className: "lab-top" }, recorder.hint, problem.root),
        element("div", { className: "lab-bottom" }, recorder.readout, recorder.pad, views)),
      element("aside", {}, introduction, collection.root, ...trainer.groups));
    return { arena, recorder };
  }
}
