import { offer } from "../choices";
import { element, fill } from "../dom";
import type { Link } from "../link";
import type { Breakpoint, Place } from "./mind";

// Only for colour. Each group has the class of the same place in `tokenClasses`.
const tokens = new RegExp([
  /(\/\/.*|\/\*[^]*?\*\/)/u,
  /("(?:[^"\\\n]|\\.)*")/u,
  /((?<![\p{L}\d_])[\p{Lu}_][\p{L}\d_]*)/u,
  /((?<![\p{L}\d_)])\.\p{Ll}[\p{L}\d_]*|[+\-^]?[!?]+\p{Ll}[\p{L}\d_:]*)/u,
].map((part) => part.source).join("|"), "u");
const tokenClasses = ["", "comment", "string", "variable", "goal"];

function colouredLines(text: string): HTMLElement[] {
  let line = element("code");
  const lines = [line];
  text.replace(/\n$/, "").split(tokens).forEach((piece: string | undefined, index) => {
    const className = tokenClasses[index % tokenClasses.length] ?? "";
    piece?.split("\n").forEach((part, breaks) => {
      if (breaks > 0) lines.push((line = element("code")));
      if (part) line.append(className ? element("span", { className }, part) : part);
    });
  });
  return lines;
}

/** One of an agent's files, with its breakpoints and the lines that its intentions are on. */
export class Source {
  readonly root = element("div", { className: "source", ariaLabel: "Source", role: "group" });
  readonly chooser = element("select", { ariaLabel: "File" });
  readonly #link: Link;
  readonly #toggle: (file: string, line: number) => void;
  #file = "";
  #files = "";
  #loading = Promise.resolve();
  #marks: [name: string, place: Place][] = [];

  constructor(link: Link, toggle: (file: string, line: number) => void) {
    this.#link = link;
    this.#toggle = toggle;
    this.chooser.onchange = () => void this.show({ file: this.chooser.value });
  }

  setFiles(files: string[]): void {
    if (this.#files === files.join("\n")) return;
    this.#files = files.join("\n");
    offer(this.chooser, files.map((file) => [file, file]), this.#file);
    void this.show({ file: files.includes(this.#file) ? this.#file : files[0] });
  }

  /** The file may have another text by now. */
  reload(): void {
    if (this.#file) this.#loading = this.#load(this.#file);
  }

  async show({ file, line }: Place): Promise<void> {
    if (file === undefined) return;
    this.chooser.value = file;
    if (file !== this.#file) this.#loading = this.#load((this.#file = file));
    await this.#loading;
    const row = this.root.children[(line ?? 0) - 1];
    if (!(row instanceof HTMLElement) || file !== this.#file) return;
    const top = row.offsetTop - this.root.scrollTop;
    if (top < 0 || top > this.root.clientHeight - 60)
      this.root.scrollTop = row.offsetTop - this.root.clientHeight / 3;
    row.animate({ outline: ["1px solid #f2a541", "1px solid transparent"] }, 900);
  }

  mark(breakpoints: Breakpoint[], active: Place[], held: Place | undefined): void {
    this.#marks = [];
    for (const place of breakpoints) this.#marks.push(["has-breakpoint", place]);
    for (const place of active) this.#marks.push(["active", place]);
    if (held) this.#marks.push(["held", held]);
    this.#paint();
  }

  async #load(file: string): Promise<void> {
    const mostLines = 20_000;
    const { text } = await this.#link.ask<{ text: string }>("source", { file })
      .catch((error: Error) => ({ text: `// ${error.message}` }));
    if (file !== this.#file) return;
    const lines = text.split("\n", mostLines + 1);
    if (lines.length > mostLines) lines[mostLines] = "// The rest is too long to show.";
    fill(this.root);
    colouredLines(lines.join("\n")).forEach((code, index) => {
      const gutter = element("button", {
        ariaLabel: `Breakpoint on line ${index + 1}`,
        onclick: () => this.#toggle(file, index + 1),
      }, String(index + 1));
      this.root.append(element("div", {}, gutter, code));
    });
    this.root.scrollTop = 0;
    this.#paint();
  }

  #paint(): void {
    for (const row of this.root.querySelectorAll("div[class]")) row.removeAttribute("class");
    for (const [name, { file, line }] of this.#marks) {
      if (file === this.#file) this.root.children[(line ?? 0) - 1]?.classList.add(name);
    }
  }
}
