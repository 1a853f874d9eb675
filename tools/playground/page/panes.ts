// Which panes there are. A narrow window shows one at a time, and has a button for each.
import { element } from "../../viewer/page/dom";
import { button } from "./dialogs";

const TITLES = { guide: "Lesson", code: "Code", result: "Output", viewer: "Viewer" };
export type Pane = keyof typeof TITLES;

export class Panes {
  readonly root = element("main");
  readonly switcher = element("nav", { className: "switcher", ariaLabel: "Panes" });
  readonly #all: { name: Pane; pane: HTMLElement; tab: HTMLElement }[];
  #front: Pane = "code";

  constructor(panes: Record<Pane, HTMLElement>) {
    this.#all = (Object.keys(TITLES) as Pane[]).map((name) =>
      ({ name, pane: panes[name], tab: button(TITLES[name], () => this.reveal(name)) }));
    this.root.append(...this.#all.map(({ pane }) => pane));
    this.switcher.append(...this.#all.map(({ tab }) => tab));
  }

  reveal(front: Pane): void {
    this.#front = front;
    for (const { name, pane, tab } of this.#all) {
      pane.classList.toggle("front", name === front);
      tab.ariaPressed = String(name === front);
    }
  }

  setPresent(wanted: "guide" | "viewer", isPresent: boolean): void {
    this.root.classList.toggle(`with-${wanted}`, isPresent);
    for (const { name, pane, tab } of this.#all)
      if (name === wanted) pane.hidden = tab.hidden = !isPresent;
    if (!isPresent && this.#front === wanted) this.reveal(wanted === "viewer" ? "result" : "code");
  }
}
