// The controls that open, download, undo and redo approaches.
import { element } from "../dom";
import { Approaches } from "./approaches";
import type { Frame, NavigationModel, Rules } from "./navigation_model";
import { csvOf } from "./recordings";
import { button, group, note, type Problem, row } from "./widgets";

const counted = (count: number): string => `${count} ${count === 1 ? "approach" : "approaches"}`;

export class Collection {
  readonly root: HTMLElement;
  readonly #approaches: Approaches;
  readonly #summary = element("p", { role: "status" });
  readonly #safety = note();
  readonly #undo = button("Undo", () => this.undo());
  readonly #redo = button("Redo", () => this.redo());
  readonly #download = button("Download CSV", () => this.#inTurn(() => this.#save()));
  readonly #restore = button("Restore last file", () => this.#edit((all) => all.restore()));
  /** Each change waits for the one before, so that Undo never overtakes an Enter. */
  #work: Promise<unknown> = Promise.resolve();

  constructor(
    readonly model: NavigationModel, readonly rules: Rules, readonly problem: Problem,
    readonly onChange: (approaches: Frame[][]) => void,
  ) {
    this.#approaches = new Approaches(rules.most_frames);
    const chooser = element("input", { type: "file", accept: ".csv,.tsv,.txt", hidden: true });
    chooser.onchange = () => {
      const [file] = chooser.files ?? [];
      if (file) this.problem.attempt(this.#open(file).finally(() => (chooser.value = "")));
    };
    this.#undo.title = "Removes the last approach or file";
    this.#restore.title = "Brings back the steered approaches that were last saved";
    this.root = group("1 · Record approaches", this.#summary,
      row(button("Open…", () => chooser.click()), this.#download),
      row(this.#undo, this.#redo, this.#restore), this.#safety, chooser);
    addEventListener("beforeunload", (event) => {
      if (this.#approaches.areAtRisk) event.preventDefault();
    });
    this.#changed();
  }

  get count(): number {
    return this.#approaches.all.length;
  }

  /** Throws if there is no room. */
  keep(approach: Frame[]): void {
    this.#approaches.keep(approach);
    this.#changed();
  }

  /** Later changes and downloads wait for `keeping`, which may call keep(). */
  expect(keeping: Promise<unknown>): void {
    this.#work = Promise.allSettled([this.#work, keeping]);
  }

  undo(): void {
    this.#edit((all) => all.undo());
  }

  redo(): void {
    this.#edit((all) => all.redo());
  }

  #inTurn(task: () => void): void {
    const done = this.#work.then(task);
    this.expect(done);
    this.problem.attempt(done);
  }

  #edit(change: (approaches: Approaches) => void): void {
    this.#inTurn(() => {
      change(this.#approaches);
      this.#changed();
    });
  }

  async #open(file: File): Promise<void> {
    const megabytes = this.rules.largest_file / 1e6;
    if (file.size > this.rules.largest_file)
      throw new Error(`${file.name} is too large for the lab, which takes ${megabytes} MB`);
    const repeats = this.#approaches.open(file.name, await this.model.read(file));
    this.#changed();
    if (repeats > 0)
      throw new Error(`The lab has ${repeats} of those already, and did not add them again.`);
  }

  #save(): void {
    const { all, files } = this.#approaches;
    if (all.length === 0) return;
    const text = csvOf(all, [...new Set(files.map((file) => file ?? "the arrow keys"))]);
    const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
    element("a", { href, download: "approaches.csv" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    this.#approaches.noteDownload();
    this.#describe();
  }

  #changed(): void {
    this.#describe();
    this.onChange(this.#approaches.all);
  }

  #describe(): void {
    const { all, files, unsavedCount, areAtRisk, canRedo, restorable } = this.#approaches;
    const steps = all.flat().length - all.length;
    const names = files.filter(Boolean).join(", ");
    this.#summary.textContent = all.length === 0
      ? "None yet. Steer five or more with the arrow keys, or open recordings."
      : `${counted(all.length)}, ${steps} steps${names && `: ${names}`}`;
    this.#safety.textContent = unsavedCount === 0 ? "" : `${unsavedCount} not yet in a file. ` +
      (areAtRisk ? "This browser cannot keep them, so save them now." : "This browser keeps them.");
    this.#safety.classList.toggle("lab-problem", areAtRisk);
    this.#undo.disabled = this.#download.disabled = all.length === 0;
    this.#redo.disabled = !canRedo;
    this.#restore.hidden = restorable.length === 0;
  }
}
