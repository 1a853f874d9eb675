import { type Child, element, fill } from "../dom";

/** A titled list that is redrawn only when its data changes, so that text stays selected. */
export class Card {
  readonly root: HTMLElement;
  readonly #body = element("div", { className: "body" });
  readonly #count = element("span", { className: "count" });
  #shown = "";

  constructor(title: string, ...tools: Child[]) {
    const header = element("header", {}, element("h2", {}, title, this.#count), ...tools);
    this.root = element("section", { className: "card", ariaLabel: title }, header, this.#body);
  }

  clear(): void {
    this.#shown = this.#count.textContent = "";
    fill(this.#body);
  }

  /** `data` is all that `draw` depends on. */
  show(data: unknown, total: number, draw: () => Node[], remark = ""): void {
    const text = JSON.stringify(data);
    if (text === this.#shown) return;
    this.#shown = text;
    const rows = draw();
    const rest = total === 0 ? "None" : total > rows.length && `and ${total - rows.length} more`;
    this.#count.textContent = String(total);
    fill(this.#body, ...rows, rest && element("p", { className: "faint" }, rest),
      remark && element("p", { className: "faint" }, remark));
  }
}
