// The project that is open in this tab. An example, a step of the tutorial or a shared project is
// only looked at until its first change, which makes a new project of the reader's own.
import type { Project } from "./project";
import { randomId, type Revision, type Store } from "./store";

export type Change = "opened" | "edited" | "copied" | "deleted elsewhere";

export class Workspace {
  project: Project = { name: "", files: [], options: "" };
  /** None until the project is the reader's own. */
  revision?: Revision;

  constructor(private readonly store: Store, private readonly onChange: (what: Change) => void) {}

  preview(project: Project): void {
    [this.project, this.revision] = [project, undefined];
    this.onChange("opened");
  }

  open(revision: Revision): void {
    [this.project, this.revision] = [revision.project, revision];
    this.onChange("opened");
    this.catchUp();
  }

  create(project: Project): Revision {
    return this.store.save(randomId(), this.#withFreeName(project));
  }

  edit(project: Project): void {
    const { revision } = this;
    this.revision =
      revision ? this.store.save(revision.id, project, revision) : this.create(project);
    this.project = this.revision.project;
    this.onChange("edited");
    this.catchUp();
  }

  /** Takes in what other tabs have done to this project. */
  catchUp(): void {
    const own = this.revision;
    if (!own) return;
    const versions = this.store.list().filter(({ id }) => id === own.id);
    if (versions.some(({ key }) => key === own.key)) {
      if (versions.length === 1) return;
      this.#take(this.store.save(randomId(), this.#withFreeName(own.project), own), "copied");
    } else if (versions[0]) {
      this.#take(versions[0], "edited");
    } else {
      this.revision = undefined;
      this.onChange("deleted elsewhere");
    }
  }

  #take(revision: Revision, what: Change): void {
    [this.project, this.revision] = [revision.project, revision];
    this.onChange(what);
  }

  #withFreeName(project: Project): Project {
    const taken = new Set(this.store.list().map((revision) => revision.project.name));
    let name = project.name;
    for (let number = 2; taken.has(name); number++) name = `${project.name} (${number})`;
    return { ...project, name };
  }
}
