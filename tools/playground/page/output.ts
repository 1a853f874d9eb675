// What a command prints. However much that is, the page keeps only the end, and draws it seldom.
import type { Place, Stream } from "../../../bindings/web/src/client";
import { type Child, element, fill } from "../../viewer/page/dom";
import { button } from "./dialogs";

const MOST_LINES = 2000;
const MOST_CHARACTERS = 200_000;
const MILLISECONDS_BETWEEN_DRAWINGS = 100;
/** Drawing leaves at least this many times its own duration to the rest of the page. */
const REST_PER_DRAWING = 4;
const PLACE = /^([^\s:][^:\n]{0,250}):([1-9]\d*):([1-9]\d*)(?=: )/gm;
/** The lines of a message that quote the source, and point into it. */
const QUOTATION = /^((?: +\d* \|.*\n)+)/m;

interface Piece {
  text: string;
  stream: Stream;
}

/** The end of the text that has at most so many characters and line ends, and how many of those. */
function tailOf(text: string, characters: number, lines: number): [tail: string, lines: number] {
  const tail = text.slice(Math.max(0, text.length - characters));
  let count = 0;
  for (let end = tail.length; end > 0 && (end = tail.lastIndexOf("\n", end - 1)) >= 0; count++)
    if (count === lines) return [tail.slice(end + 1), count];
  return [tail, count];
}

export class Output {
  readonly #command = element("div", { className: "command" });
  readonly #cut = element("p", { className: "faint" }, "… earlier lines are left out");
  readonly #text = element("div", { className: "text" });
  readonly #ending = element("p", { className: "ending", role: "status" });
  readonly root = element("div", { className: "output", role: "region", ariaLabel: "Output" },
    this.#command, this.#cut, this.#text, this.#ending);
  #pieces: Piece[] = [];
  #size = 0;
  #timer?: number;
  #pause = MILLISECONDS_BETWEEN_DRAWINGS;

  constructor(private readonly go: (place: Place) => void) {
    this.root.tabIndex = 0;
  }

  /** With no command, it says how to start one. */
  clear(command?: string): void {
    this.#pieces = [];
    this.#cut.hidden = true;
    fill(this.#command, command && `$ ${command}`);
    this.say(!command && "Press Run, or Ctrl+Enter. What the agents print will be here.");
  }

  add(whole: string, stream: Stream): void {
    // One more than fits, so that trimming sees that something is left out.
    const text = whole.slice(-MOST_CHARACTERS - 1);
    const last = this.#pieces.at(-1);
    if (last?.stream === stream) last.text += text;
    else this.#pieces.push({ text, stream });
    // A hidden tab's timers are slow, so this cannot wait for the next drawing.
    if ((this.#size += text.length) > 10 * MOST_CHARACTERS) this.#trim();
    this.#timer ??= setTimeout(() => this.#draw(), this.#pause);
  }

  /** The state of the run, below what it has printed. */
  say(...message: Child[]): void {
    this.#draw(() => fill(this.#ending, ...message));
  }

  #trim(): void {
    const kept: Piece[] = [];
    let [characters, lines] = [MOST_CHARACTERS, MOST_LINES];
    for (const { text, stream } of this.#pieces.reverse()) {
      const [tail, count] = tailOf(text, characters, lines);
      kept.push({ text: tail, stream });
      [characters, lines] = [characters - tail.length, lines - count];
      if (tail.length === text.length) continue;
      this.#cut.hidden = false;
      break;
    }
    this.#pieces = kept.reverse();
    this.#size = MOST_CHARACTERS - characters;
  }

  #draw(more?: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const started = performance.now();
    const { root } = this;
    const isFollowing = root.scrollTop + root.clientHeight >= root.scrollHeight - 8;
    this.#trim();
    fill(this.#text, ...this.#pieces.map(({ text, stream }) => element("span",
      { className: stream }, ...stream === "stderr" ? this.#messages(text) : [text])));
    more?.();
    const bottom = root.scrollHeight;
    if (isFollowing) root.scrollTop = bottom;
    this.#pause =
      Math.max(MILLISECONDS_BETWEEN_DRAWINGS, REST_PER_DRAWING * (performance.now() - started));
  }

  /** Their words are wrapped, but a quotation keeps its columns. */
  #messages(text: string): Child[] {
    return text.split(QUOTATION).flatMap((part, index) =>
      (index % 2 ? element("span", { className: "quotation" }, part) : this.#linked(part)));
  }

  /** Each place that starts a message leads to the editor. */
  #linked(text: string): Child[] {
    const children: Child[] = [];
    let done = 0;
    for (const { 0: whole, 1: file = "", 2: line, 3: column, index } of text.matchAll(PLACE)) {
      const start = { line: Number(line) - 1, character: Number(column) - 1 };
      children.push(text.slice(done, index),
        button(whole, () => this.go({ file, range: { start, end: start } }), "link"));
      done = index + whole.length;
    }
    return [...children, text.slice(done)];
  }
}
