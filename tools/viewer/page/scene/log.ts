// The last of what has been printed, or of the problems.
import { element, fill } from "../dom";
import { countUntil } from "../run/history";
import type { Entry } from "../run/records";
import type { Run } from "../run/run";
import { wordsOf } from "../run/terms";
import { shortened } from "./text";

const MOST_LINES = 200;
const LONGEST_LINE = 4000;

export class Log {
  readonly #lines = element("div", { role: "log" });
  readonly root: HTMLElement;
  #shown = new Map<Entry, HTMLElement>();

  constructor(private readonly run: Run, private readonly list: "output" | "problems") {
    const title = list === "output" ? "Output" : "Problems";
    this.root = element("section", { className: `log ${list}`, ariaLabel: title },
      element("h2", {}, title), this.#lines);
  }

  update(): void {
    const all = this.run.history[this.list];
    const count = countUntil(all, this.run.time);
    const entries = all.slice(Math.max(0, count - MOST_LINES), count);
    this.root.hidden = count === 0 && this.list === "problems";
    if (entries.length === this.#shown.size && entries.every((each) => this.#shown.has(each)))
      return;
    const lines = this.#lines;
    const isAtEnd = lines.scrollTop + lines.clientHeight >= lines.scrollHeight - 20;
    this.#shown = new Map(entries.map((each) => [each, this.#shown.get(each) ?? lineOf(each)]));
    fill(lines, ...this.#shown.values());
    if (isAtEnd) lines.scrollTop = lines.scrollHeight;
  }
}

function lineOf({ t, agent, text }: Entry): HTMLElement {
  return element("div", { title: `${t} s` },
    agent && element("b", {}, `${agent} `), shortened(wordsOf(text), LONGEST_LINE));
}
