// The approaches that have been steered or opened. The browser keeps each steered one until it is
// downloaded, and then the last download, since a page cannot tell whether that was cancelled.
import type { Frame } from "./navigation_model";
import { asWritten } from "./recordings";
import { Store } from "./store";

/** One steered approach, or all those of one file. */
interface Batch {
  approaches: Frame[][];
  file?: string;
  /** Set while it is in no file. Keys rise with time. */
  key?: string;
}

const newKey = (): string => `${Date.now()} ${crypto.randomUUID()}`;
const stepsIn = (approaches: Frame[][]): number => approaches.flat().length;

export class Approaches {
  readonly #unsaved = new Store<{ approaches: Frame[][]; undoneAt?: number }>("approaches 1");
  readonly #downloads = new Store<Frame[][]>("download 1");
  readonly #batches: Batch[] = [];
  /** The next to redo is last. */
  #undone: Batch[] = [];
  readonly #refused = new Set<string>();
  #lastDownload = this.#downloads.get("last") ?? [];

  constructor(private readonly mostFrames: number) {
    const entries = this.#unsaved.entries()
      .sort(([, one], [, other]) => (one.undoneAt ?? 0) - (other.undoneAt ?? 0));
    for (const [key, { approaches, undoneAt }] of entries)
      (undoneAt ? this.#undone : this.#batches).push({ key, approaches });
  }

  get all(): Frame[][] {
    return this.#batches.flatMap(({ approaches }) => approaches);
  }

  /** For each batch, its file's name if it has one. */
  get files(): (string | undefined)[] {
    return this.#batches.map(({ file }) => file);
  }

  get unsavedCount(): number {
    return this.#batches.flatMap(({ key, approaches }) => (key ? approaches : [])).length;
  }

  /** Whether some exist only in this page, because the browser refused to keep them. */
  get areAtRisk(): boolean {
    return this.#batches.some(({ key }) => key && this.#refused.has(key));
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  /** Those of the last download that are nowhere in this page. */
  get restorable(): Frame[][] {
    return without(this.#lastDownload, [...this.#batches, ...this.#undone]);
  }

  /** Throws if there is no room. So do open() and restore(). */
  keep(approach: Frame[]): void {
    this.#add({ approaches: [asWritten(approach)], key: newKey() });
  }

  /** Gives how many it left out because they are here already. */
  open(file: string, approaches: Frame[][]): number {
    const fresh = without(approaches.map(asWritten), this.#batches);
    if (fresh.length > 0) this.#add({ approaches: fresh, file });
    return approaches.length - fresh.length;
  }

  restore(): void {
    this.#add({ approaches: this.restorable, key: newKey() });
  }

  undo(): void {
    const batch = this.#batches.pop();
    if (!batch) return;
    this.#undone.push(batch);
    this.#store(batch, Date.now());
  }

  redo(): void {
    const batch = this.#undone.pop();
    if (!batch) return;
    this.#batches.push(batch);
    this.#store(batch);
  }

  noteDownload(): void {
    const steered = (batches: Batch[]): Batch[] => batches.filter(({ file }) => !file);
    const saved = steered(this.#batches);
    for (const batch of saved) this.#release(batch);
    // The new file may replace the one that had these.
    for (const batch of steered(this.#undone).filter(({ key }) => !key))
      this.#store(Object.assign(batch, { key: newKey() }), Date.now());
    if (saved.length === 0) return;
    this.#lastDownload = saved.flatMap(({ approaches }) => approaches);
    this.#downloads.put("last", this.#lastDownload);
  }

  #add(batch: Batch): void {
    if (stepsIn(this.all) + stepsIn(batch.approaches) > this.mostFrames)
      throw new Error(`The lab holds ${this.mostFrames} steps. Download these, or undo some.`);
    // Another page may have redone one.
    for (const undone of this.#undone)
      if (this.#unsaved.get(undone.key ?? "")?.undoneAt) this.#release(undone);
    this.#undone = [];
    this.#batches.push(batch);
    this.#store(batch);
  }

  #store({ key, approaches }: Batch, undoneAt?: number): void {
    if (!key) return;
    if (this.#unsaved.put(key, { approaches, undoneAt })) this.#refused.delete(key);
    else this.#refused.add(key);
  }

  #release(batch: Batch): void {
    if (batch.key) this.#unsaved.put(batch.key, undefined);
    batch.key = undefined;
  }
}

function without(approaches: Frame[][], batches: Batch[]): Frame[][] {
  const known = new Set(batches.flatMap((batch) => batch.approaches.map(String)));
  return approaches.filter((approach) => !known.has(String(approach)));
}
