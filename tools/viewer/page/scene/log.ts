// The last of what has been printed, or of the problems. It follows new lines until the reader
// scrolls up, and again once they are back at the end.
import { arrange, element } from "../dom";
import { countUntil, type Line } from "../run/history";
import type { Run } from "../run/run";
import { shortened } from "./text";

const MOST_LINES = 200;
const MOST_LINES_WHILE_READING = 5000;
const LONGEST_LINE = 4000;

export class Log {
  readonly #lines = element("div", { role: "log", tabIndex: 0 });
  readonly #follow = element("button", { hidden: true }, "Follow");
  readonly root: HTMLElement;
  #shown = new Map<Line, HTMLElement>();
  #isFollowing = true;
  #lastTop = 0;
  #jumps = 0;

  constructor(private readonly run: Run, private readonly list: "output" | "problems") {
    const title = list === "output" ? "Output" : "Problems";
    this.root = element("section", { className: `log ${list}`, ariaLabel: title },
      element("header", {}, element("h2", {}, title), this.#follow), this.#lines);
    this.#lines.onscroll = () => this.#noteScroll();
    this.#follow.onclick = () => this.#setFollowing(true);
    new ResizeObserver(() => this.#setFollowing(this.#isFollowing)).observe(this.#lines);
  }

  update(): void {
    const all = this.run.history[this.list];
    const count = countUntil(all, this.run.time);
    this.root.hidden = count === 0 && this.list === "problems";
    this.#noteScroll();
    const hasJumped = this.#jumps !== this.run.jumps;
    this.#jumps = this.run.jumps;
    const isFollowing = this.#isFollowing || hasJumped;
    const latest = all.slice(Math.max(0, count - MOST_LINES), count);
    const old = [...this.#shown.keys()];
    const news = latest.filter(({ number }) => number > (old.at(-1)?.number ?? -1));
    this.#show(isFollowing ? latest : [...old, ...news].slice(-MOST_LINES_WHILE_READING));
    this.#setFollowing(isFollowing);
  }

  /** Rows that stay are not touched, so a selection and the reader's place stay too. */
  #show(lines: Line[]): void {
    const shown = new Map(lines.map((line) => [line, this.#shown.get(line) ?? rowOf(line)]));
    arrange(this.#lines, [...shown.values()]);
    let expected = 0;
    for (const [{ number }, row] of shown) {
      row.classList.toggle("after-gap", number !== expected);
      expected = number + 1;
    }
    this.#shown = shown;
  }

  // Only the reader moves it up. It also leaves the end when the pane shrinks or is hidden.
  #noteScroll(): void {
    const { scrollTop, clientHeight, scrollHeight } = this.#lines;
    if (clientHeight === 0) return;
    if (scrollTop + clientHeight >= scrollHeight - 4) this.#isFollowing = true;
    else if (scrollTop < this.#lastTop) this.#isFollowing = false;
    this.#lastTop = scrollTop;
    this.#follow.hidden = this.#isFollowing;
  }

  #setFollowing(isFollowing: boolean): void {
    this.#isFollowing = this.#follow.hidden = isFollowing;
    if (isFollowing) this.#lines.scrollTop = this.#lines.scrollHeight;
    this.#lastTop = this.#lines.scrollTop;
  }
}

function rowOf({ t, author, text }: Line): HTMLElement {
  return element("div", { title: `${t} s` },
    author && element("b", {}, `${author} `), shortened(text, LONGEST_LINE));
}
