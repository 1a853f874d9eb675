// Says whether the reader's work is safe, and guards what could not be stored.
import { element, fill } from "../../viewer/page/dom";
import { write } from "../../viewer/page/scene/text";
import { button } from "./dialogs";
import { downloadProject } from "./projects";
import type { Revision, Store } from "./store";

const PROBLEMS = {
  full: "This browser's storage is full, so your latest changes are not saved. Download them, " +
    "or delete a project to make room.",
  unavailable: "This browser does not let the page store anything, so your changes are not " +
    "saved. Download them before you close the tab.",
};

export class StorageStatus {
  readonly label = element("span", { className: "saved" });
  readonly warning = element("div", { className: "banner bad", role: "alert" });
  #drawn = "";

  constructor(private readonly store: Store) {
    // The tab's history outlives a reload, even where storage is refused.
    if (Array.isArray(history.state)) {
      store.keep(history.state as Revision[]);
      history.replaceState(null, "");
    }
    addEventListener("beforeunload", (event) => {
      store.keep([]);
      if (store.problem) event.preventDefault();
      // Also with none, or what was left there by a reload that the reader called off would return.
      history.replaceState(store.unsaved, "");
    });
  }

  update(open: Revision | undefined): void {
    const { problem, unsaved } = this.store;
    const isUnsaved = unsaved.some(({ key }) => key === open?.key);
    write(this.label, !open ? "" : isUnsaved ? "Not saved" : "Saved in this browser");
    this.label.classList.toggle("error", isUnsaved);
    // Drawn anew for each key that is pressed, it would be read aloud for each.
    const drawn = JSON.stringify([problem, unsaved.map(({ id, project }) => [id, project.name])]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    fill(this.warning, problem && element("span", {}, PROBLEMS[problem]),
      ...unsaved.map(({ id, project }) => button(`Download ${project.name}`, () =>
        downloadProject(this.store.list().find((each) => each.id === id)?.project ?? project))));
  }
}
