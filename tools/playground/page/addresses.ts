// What the part of the page's address after # stands for:
//   tutorial/ID    a lesson, with the reader's files if they have changed any
//   original/ID    a lesson, with the tutorial's own files
//   manual/PAGE/N  a snippet of the manual
//   example/NAME, project/ID, shared/DATA
import { fetched } from "./fetching";
import type { Notice } from "./notice";
import { projectFrom } from "./project";
import { unpacked } from "./sharing";
import { snippetProject, snippetsIn } from "./snippets";
import type { Revision, Store } from "./store";
import type { Lesson } from "./tutorial";
import type { Workspace } from "./workspace";

export class Addresses {
  #visits = 0;

  constructor(
    private readonly workspace: Workspace, private readonly store: Store,
    private readonly lessons: Lesson[], private readonly notice: Notice,
  ) {
    addEventListener("hashchange", () => void this.follow());
  }

  /** True if that is what opened. */
  go(place: string): Promise<boolean> {
    if (location.hash !== `#${place}`) history.pushState(null, "", `#${place}`);
    return this.follow();
  }

  open(revision: Revision): void {
    this.#visits++;
    history.pushState(null, "", `#project/${revision.id}`);
    this.workspace.open(revision);
  }

  /** So that a reload comes back to the reader's version. */
  update(): void {
    const hash = this.workspace.revision && `#project/${this.workspace.revision.id}`;
    if (hash && hash !== location.hash) history.replaceState(null, "", hash);
  }

  async follow(): Promise<boolean> {
    const visit = ++this.#visits;
    const [, kind, rest = ""] = /^#(\w+)\/?(.*)/s.exec(location.hash) ?? [];
    try {
      const open = await this.#find(kind, rest);
      if (visit !== this.#visits) return false;
      open();
      return true;
    } catch (error) {
      if (visit !== this.#visits) return false;
      if (this.workspace.project.files.length === 0) this.#lesson("", true)();
      this.update();
      this.notice.say(`That address cannot be opened. ${(error as Error).message}`);
      return false;
    }
  }

  async #find(kind: string | undefined, rest: string): Promise<() => void> {
    const { workspace } = this;
    if (kind === "tutorial" || kind === "original") return this.#lesson(rest, kind === "tutorial");
    if (kind === "example") {
      if (!EXAMPLES.some(({ name }) => name === rest)) throw new Error("There is no such example.");
      const project = projectFrom(JSON.parse(await fetched(`examples/${rest}.json`)));
      return () => workspace.preview(project);
    }
    if (kind === "manual") {
      const [page = "", index] = rest.split("/");
      const snippet = MANUAL_FILES.includes(page) &&
        snippetsIn(await fetched(`manual/${page}`))[Number(index)];
      if (!snippet) throw new Error("The manual has no such example.");
      return () => workspace.preview(snippetProject(snippet));
    }
    if (kind === "shared") {
      const project = await unpacked(rest);
      return () => {
        workspace.preview(project);
        this.notice.say("Someone shared this project. It runs only when you press Run, and a " +
          "change makes a copy of your own.");
      };
    }
    const own = this.store.list().find(({ id }) => kind !== "project" || id === rest);
    if (kind !== "project" && (!own || own.project.lesson)) return this.#lesson("", true);
    if (own) return () => workspace.open(own);
    throw new Error("It names a project that is not in this browser. To send one, use Share.");
  }

  /** With no id, it is the one that the reader last had open. */
  #lesson(id: string, prefersOwn: boolean): () => void {
    const lesson = this.lessons.find((each) => each.id === (id || this.store.lastLesson)) ??
      (id ? undefined : this.lessons[0]);
    if (!lesson) throw new Error("The tutorial has no such step.");
    const own = prefersOwn && this.store.list().find(({ project }) => project.lesson === lesson.id);
    if (own) return () => this.workspace.open(own);
    return () => this.workspace.preview(lesson.project);
  }
}
