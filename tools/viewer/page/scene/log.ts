// The last of what has been printed, or of the problems.
import { arrange, type Child, element } from "../dom";
import { countUntil, type Line } from "../run/history";
import type { Run } from "../run/run";
import { ScrollFollower } from "./scroll_follower";
import { shortened } from "./text";

const MOST_LINES = 200;
const MOST_LINES_WHILE_READING = 5000;
const LONGEST_LINE = 4000;

export class Log {
  readonly #lines = element("div", { role: "log", tabIndex: 0 });
  readonly #follower = new ScrollFollower(this.#lines);
  readonly root: HTMLElement;
  #shown = new Map<Line, HTMLElement>();
  #jumps = 0;

  constructor(private readonly run: Run, private readonly list: "output" | "problems") {
    const title = list === "output" ? "Output" : "Problems";
    this.root = element("section", { className: `log ${list}`, ariaLabel: title },
      element("header", {}, element("h2", {}, title), this.#follower.button), this.#lines);
  }

  update(): void {
    const all = this.run.history[this.list];
    const count = countUntil(all, this.run.time);
    this.root.hidden = count === 0 && this.list === "problems";
    const hasJumped = this.#jumps !== this.run.jumps;
    this.#jumps = this.run.jumps;
    const isFollowing = this.#follower.isFollowing || hasJumped;
    const latest = all.slice(Math.max(0, count - MOST_LINES), count);
    const old = [...this.#shown.keys()];
    const news = latest.filter(({ number }) => number > (old.at(-1)?.number ?? -1));
    this.#show(isFollowing ? latest : [...old, ...news].slice(-MOST_LINES_WHILE_READING));
    this.#follower.setFollowing(isFollowing);
  }

  /** Rows that stay are not touched, so a selection and the reader's place stay too. */
  #show(lines: Line[]): void {
    const shown = new Map(lines.map((line) =>
      [line, this.#shown.get(line) ?? rowOf(line, this.list === "problems")]));
    arrange(this.#lines, [...shown.values()]);
    let expected = 0;
    for (const [{ number }, row] of shown) {
      row.classList.toggle("after-gap", number !== expected);
      expected = number + 1;
    }
    this.#shown = shown;
  }
}

/** A problem quotes its source and marks a place below it, so those lines must not wrap. */
function withExcerpts(problem: string): Child[] {
  return problem.split(/((?:^ *\d* \|.*\n?)+)/m)
    .map((part, index) => (index % 2 === 0 ? part : element("pre", {}, part)));
}

function rowOf({ t, author, text }: Line, isProblem: boolean): HTMLElement {
  const words = shortened(text, LONGEST_LINE);
  return element("div", { title: `${t} s` },
    author && element("b", {}, `${author} `), ...(isProblem ? withExcerpts(words) : [words]));
}
