// The approaches that have been steered or opened, and their files.
import { element } from "../dom";
import type { Frame, NavigationModel, Rules } from "./navigation_model";
import { button, group, type Problem, row } from "./widgets";

/** One steered approach, or all those of one file. */
interface Batch {
  file?: string;
  approaches: Frame[][];
  isSaved: boolean;
}

export class Collection {
  readonly root: HTMLElement;
  readonly #batches: Batch[] = [];
  readonly #summary = element("p", { role: "status" });
  readonly #undo = button("Undo", () => this.#dropLast());
  readonly #download = button("Download CSV", () => this.problem.attempt(this.#save()));

  constructor(
    readonly model: NavigationModel, readonly rules: Rules, readonly problem: Problem,
    readonly onChange: (approaches: Frame[][]) => void,
  ) {
    const chooser = element("input", { type: "file", accept: ".csv,.tsv,.txt", hidden: true });
    chooser.onchange = () => {
      const [file] = chooser.files ?? [];
      if (file) this.problem.attempt(this.#open(file).finally(() => (chooser.value = "")));
    };
    this.#undo.title = "Removes the last approach or file";
    this.root = group("1 · Record approaches", this.#summary,
      row(button("Open…", () => chooser.click()), this.#download, this.#undo), chooser);
    addEventListener("beforeunload", (event) => {
      if (this.#batches.some(({ isSaved }) => !isSaved)) event.preventDefault();
    });
    this.#describe();
  }

  get approaches(): Frame[][] {
    return this.#batches.flatMap(({ approaches }) => approaches);
  }

  /** Throws if there is no room. */
  add(approaches: Frame[][], file?: string): void {
    const { most_frames } = this.rules;
    if (this.approaches.flat().length + approaches.flat().length > most_frames)
      throw new Error(`The lab holds ${most_frames} steps. Download these, or undo some.`);
    this.#batches.push({ file, approaches, isSaved: file !== undefined });
    this.#changed();
  }

  #dropLast(): void {
    this.#batches.pop();
    this.#changed();
  }

  async #open(file: File): Promise<void> {
    const megabytes = this.rules.largest_file / 1e6;
    if (file.size > this.rules.largest_file)
      throw new Error(`${file.name} is too large for the lab, which takes ${megabytes} MB`);
    this.add(await this.model.read(file), file.name);
  }

  async #save(): Promise<void> {
    const batches = [...this.#batches];
    // The names go along, since they may be all that says that some of it is synthetic.
    const sources = new Set(batches.map(({ file }) => file ?? "the arrow keys"));
    const title = [...`Approaches from ${[...sources].join(" and ")}`].slice(0, 240).join("");
    const text = await this.model.write(this.approaches, title);
    const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
    element("a", { href, download: "approaches.csv" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    for (const batch of batches) batch.isSaved = true;
  }

  #changed(): void {
    this.#describe();
    this.onChange(this.approaches);
  }

  #describe(): void {
    const { approaches } = this;
    const count = approaches.length;
    const steps = approaches.flat().length - count;
    const files = this.#batches.flatMap(({ file }) => file ?? []).join(", ");
    const noun = count === 1 ? "approach" : "approaches";
    this.#summary.textContent = count === 0
      ? "None yet. Steer five or more with the arrow keys, or open recordings."
      : `${count} ${noun}, ${steps} steps${files && `: ${files}`}`;
    this.#undo.disabled = this.#download.disabled = count === 0;
  }
}
