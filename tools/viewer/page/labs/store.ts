// What the browser keeps of the labs' work when a page closes. All pages of one address share it,
// so each item has a key of its own, and no page overwrites another's.

export class Store<Item> {
  readonly #prefix: string;

  /** The name must change if the form of the items does. */
  constructor(name: string) {
    this.#prefix = `conatus ${name} `;
  }

  /** In the order of their keys. */
  entries(): [key: string, item: Item][] {
    try {
      return Object.entries<string>(localStorage)
        .filter(([key]) => key.startsWith(this.#prefix))
        .sort(([one], [other]) => (one < other ? -1 : 1))
        .map(([key, text]) => [key.slice(this.#prefix.length), JSON.parse(text) as Item]);
    } catch {
      return []; // Storage is switched off, which put() reports when it matters.
    }
  }

  get(key: string): Item | undefined {
    return this.entries().find(([each]) => each === key)?.[1];
  }

  /** With no item, it removes the key. Gives false if the browser refuses. */
  put(key: string, item: Item | undefined): boolean {
    try {
      if (item === undefined) localStorage.removeItem(this.#prefix + key);
      else localStorage.setItem(this.#prefix + key, JSON.stringify(item));
      return true;
    } catch {
      return false;
    }
  }
}
