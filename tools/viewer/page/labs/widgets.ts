// The controls that both labs use.
import { type Child, element } from "../dom";
import "./labs.css";

export function button(words: string, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", onclick }, words);
}

export function row(...children: Child[]): HTMLElement {
  return element("div", { className: "lab-row" }, ...children);
}

export function group(title: string, ...children: Child[]): HTMLElement {
  return element("div", {}, element("h2", {}, title), ...children);
}

export function note(...children: Child[]): HTMLElement {
  return element("p", { className: "lab-note" }, ...children);
}

export function swatch(colour: string): HTMLElement {
  const made = element("span", { className: "lab-swatch" });
  made.style.background = colour;
  return made;
}

export class Check {
  readonly input = element("input", { type: "checkbox", checked: true });
  readonly root: HTMLElement;

  constructor(label: Child[], onChange: () => void = () => undefined) {
    this.input.onchange = onChange;
    this.root = element("label", { className: "lab-check" }, this.input, ...label);
  }
}

export interface Scale {
  label: string;
  /** It runs from minus this. */
  most: number;
  step: number;
  ends: [string, string];
}

export class Slider {
  readonly root: HTMLElement;
  readonly #input: HTMLInputElement;
  readonly #output = element("output");

  constructor({ label, most, step, ends }: Scale, onInput: (value: number) => void) {
    const range = { min: `${-most}`, max: `${most}`, step: `${step}` };
    this.#input = element("input", { type: "range", ariaLabel: label, ...range });
    this.#input.oninput = () => {
      this.#output.value = this.#input.value;
      onInput(this.value);
    };
    this.root = element("div", { className: "lab-slider" }, label, this.#output, this.#input,
      ...ends.map((end) => element("small", {}, end)));
    this.value = 0;
  }

  get value(): number {
    return this.#input.valueAsNumber;
  }

  set value(value: number) {
    this.#output.value = this.#input.value = `${value}`;
  }
}

/** Where a lab says what went wrong. */
export class Problem {
  readonly root = element("p", { className: "lab-problem", role: "alert" });

  clear(): void {
    this.root.textContent = "";
  }

  /** For what the user asks, which makes the last problem old news. */
  attempt(work: Promise<unknown>): void {
    this.clear();
    this.watch(work);
  }

  /** Shows why `work` fails, if it does. */
  watch(work: Promise<unknown>): void {
    work.catch((error: Error) => (this.root.textContent = error.message));
  }
}
