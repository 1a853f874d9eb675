import { arrange, type Child, element, fill } from "../dom";

interface Row {
  shown: HTMLElement;
  /** A copy from before the reader could unfold any of it. */
  drawn: Node;
}

/** A titled list. Only rows that change are replaced, so the others stay unfolded and selected. */
export class Card {
  readonly root: HTMLElement;
  readonly #body = element("div", { className: "body" });
  readonly #count = element("span", { className: "count" });
  #shown = "";
  #rows = new Map<string | null, Row[]>();

  constructor(title: string, ...tools: Child[]) {
    const header = element("header", {}, element("h2", {}, title, this.#count), ...tools);
    this.root = element("section", { className: "card", ariaLabel: title }, header, this.#body);
  }

  clear(): void {
    this.#shown = this.#count.textContent = "";
    this.#rows.clear();
    fill(this.#body);
  }

  /** `data` is all that `draw` depends on. */
  show(data: unknown, total: number, draw: () => HTMLElement[], remark = ""): void {
    const text = JSON.stringify(data);
    if (text === this.#shown) return;
    this.#shown = text;
    const rows = draw();
    const rest = total === 0 ? "None" : total > rows.length && `and ${total - rows.length} more`;
    this.#count.textContent = String(total);
    const notes = [rest, remark].flatMap((words) =>
      (words ? element("p", { className: "faint" }, words) : []));
    arrange(this.#body, [...this.#keepUnchanged(rows), ...notes]);
  }

  #keepUnchanged(fresh: HTMLElement[]): HTMLElement[] {
    const old = this.#rows;
    this.#rows = new Map();
    return fresh.map((made) => {
      const key = made.textContent;
      const alike = old.get(key) ?? [];
      const index = alike.findIndex(({ drawn }) => drawn.isEqualNode(made));
      const [row = { shown: made, drawn: made.cloneNode(true) }] =
        index < 0 ? [] : alike.splice(index, 1);
      if (!this.#rows.get(key)?.push(row)) this.#rows.set(key, [row]);
      return row.shown;
    });
  }
}
