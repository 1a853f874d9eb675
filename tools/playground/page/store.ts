// The reader's projects, in the browser's storage.
//
// Tabs cannot lock that storage, so nothing in it is ever overwritten. A save adds a revision under
// a new key, and then removes the one that it was made from. If two tabs start from the same
// revision, both results stay.
import { type Project, projectFrom } from "./project";

export interface Revision {
  readonly key: string;
  /** The same for all the revisions of one project. */
  readonly id: string;
  /** The key of the stored revision that this replaces. */
  readonly parent?: string;
  readonly time: number;
  readonly project: Project;
}

const PREFIX = "conatus.playground.";
const LAST_LESSON = "conatus.lesson";

export const randomId = (): string =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

export class Store {
  /** Why some work is only in this tab's memory. */
  problem?: "full" | "unavailable";
  readonly #unsaved = new Map<string, Revision>();
  #parsed = new Map<string, Revision | undefined>();
  #lastLesson: string | null = null;

  /** A browser may throw at the very mention of its storage. */
  constructor(private readonly storage: () => Storage) {}

  get unsaved(): Revision[] {
    return [...this.#unsaved.values()];
  }

  get lastLesson(): string | null {
    try {
      return this.#lastLesson ?? this.storage().getItem(LAST_LESSON);
    } catch {
      return null;
    }
  }

  set lastLesson(id: string) {
    this.#lastLesson = id;
    try {
      this.storage().setItem(LAST_LESSON, id);
    } catch {
      // It is not the reader's work, so there is nothing to warn of.
    }
  }

  /** The latest first. */
  list(): Revision[] {
    const all = [...this.#stored(), ...this.#unsaved.values()];
    const replaced = new Set(all.map(({ parent }) => parent));
    return all.filter(({ key }) => !replaced.has(key)).sort((one, other) => other.time - one.time);
  }

  save(id: string, project: Project, from?: Revision): Revision {
    const parent = from && this.#unsaved.delete(from.key) ? from.parent : from?.key;
    const revision = { key: PREFIX + randomId(), id, parent, time: Date.now(), project };
    this.keep([revision]);
    return revision;
  }

  /** Stores these, and whatever could not be stored before. */
  keep(revisions: Revision[]): void {
    for (const revision of revisions) this.#unsaved.set(revision.key, revision);
    this.problem = undefined;
    for (const revision of this.#unsaved.values()) {
      try {
        this.storage().setItem(revision.key, JSON.stringify(revision));
        this.#parsed.set(revision.key, revision);
        this.#unsaved.delete(revision.key);
        if (revision.parent) this.storage().removeItem(revision.parent);
      } catch (error) {
        this.problem = (error as Error).name === "QuotaExceededError" ? "full" : "unavailable";
      }
    }
  }

  remove({ key, parent }: Revision): void {
    this.#unsaved.delete(key);
    for (const each of this.#keys())
      if (each === key || each === parent) this.storage().removeItem(each);
    this.keep([]);
  }

  #keys(): string[] {
    try {
      return Object.keys(this.storage()).filter((key) => key.startsWith(PREFIX));
    } catch {
      return [];
    }
  }

  #stored(): Revision[] {
    const known = this.#parsed;
    this.#parsed = new Map(this.#keys().map((key) => [key, known.get(key) ?? this.#read(key)]));
    return [...this.#parsed.values()].filter((revision) => revision !== undefined);
  }

  /** What cannot be read stays where it is. */
  #read(key: string): Revision | undefined {
    try {
      const stored = JSON.parse(this.storage().getItem(key) ?? "") as Revision;
      const project = { ...projectFrom(stored.project), lesson: stored.project.lesson };
      return { ...stored, key, project };
    } catch {
      return undefined;
    }
  }
}
