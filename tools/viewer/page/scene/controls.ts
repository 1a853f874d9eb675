// An input for each parameter that can change while the run goes on.
import { element, fill } from "../dom";
import type { Control } from "../link";
import type { Run } from "../run/run";
import { rounded, write } from "./text";

interface Row {
  root: HTMLElement;
  show(value: Control["value"]): void;
}

function rowOf(control: Control, set: (value: string) => void): Row {
  const { name, value, least, most, whole, choices } = control;
  const row = (...children: HTMLElement[]): HTMLElement =>
    element("label", {}, element("span", {}, name), ...children);
  if (choices) {
    const select = element("select", { ariaLabel: name, onchange: () => set(select.value) },
      ...choices.map((each) => new Option(each, each)));
    return { root: row(select), show: (now) => (select.value = String(now)) };
  }
  const input = element("input", { ariaLabel: name });
  if (typeof value === "boolean") {
    Object.assign(input, { type: "checkbox", onchange: () => set(String(input.checked)) });
    return { root: row(input), show: (now) => (input.checked = now === true) };
  }
  input.onchange = () => set(input.value);
  if (typeof value === "string")
    return { root: row(input), show: (now) => (input.value = String(now)) };

  const isRange = least !== undefined && most !== undefined;
  const step = whole ? 1 : isRange ? 10 ** Math.floor(Math.log10((most - least) / 100)) : 0;
  Object.assign(input, { type: isRange ? "range" : "number", step: String(step || "any") });
  Object.assign(input, { min: String(least ?? ""), max: String(most ?? "") });
  const figure = element("span", { className: "figure", hidden: !isRange });
  input.oninput = () => write(figure, rounded(input.valueAsNumber));
  const show = (now: Control["value"]): void => {
    input.value = String(now);
    write(figure, rounded(Number(now)));
  };
  return { root: row(input, figure), show };
}

export class Controls {
  readonly #list = element("div");
  readonly root = element("section", { className: "controls", ariaLabel: "Parameters" },
    element("h2", {}, "Parameters"), this.#list);
  #rows = new Map<string, Row & { value?: Control["value"] }>();

  constructor(private readonly run: Run) {}

  update(): void {
    const { controls } = this.run;
    this.root.hidden = controls.length === 0;
    this.root.inert = this.run.state === "ended";
    if (String(controls.map(({ name }) => name)) !== String([...this.#rows.keys()])) {
      this.#rows = new Map(controls.map((each) =>
        [each.name, rowOf(each, (value) => this.run.set?.(each.name, value))]));
      fill(this.#list, ...[...this.#rows.values()].map(({ root }) => root));
    }
    // Only on a change, so that a slider stays where the user is dragging it.
    for (const { name, value } of controls) {
      const row = this.#rows.get(name);
      if (row && JSON.stringify(row.value) !== JSON.stringify(value)) row.show((row.value = value));
    }
  }
}
