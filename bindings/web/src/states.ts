// Puts JavaScript's own state in a snapshot. native/state.h is its other side.
import type { Completion, Completions } from "./completion.js";
import type { Environments } from "./environment.js";
import { ConatusError } from "./errors.js";
import type { Link } from "./link.js";
import { Code, isPlainObject, Literal, typeOf, Variable } from "./terms.js";
import { checkedText } from "./translator.js";

/** An object is ["at", Index], in a table, so that what was shared stays so. */
type Saved = string | boolean | null | [kind: string, value?: string | number];
type Entry = [kind: string, parts: Saved[]];

/** The objects that a state holds but does not own. */
interface Outside {
  world: object;
  completions: Completion[];
}

class Writer {
  readonly table: Entry[] = [];
  readonly completions: number[] = [];
  readonly #indexes = new Map<object, number>();

  constructor(private readonly world: object, private readonly known: Completions) {}

  write(value: unknown): Saved {
    if (value === null || typeof value === "string" || typeof value === "boolean") return value;
    if (value === undefined) return ["undefined"];
    if (typeof value === "number") return ["number", Object.is(value, -0) ? "-0" : `${value}`];
    if (typeof value === "bigint") return ["bigint", `${value}`];
    if (value === this.world) return ["world"];
    let index = this.#indexes.get(value);
    if (index === undefined) {
      this.#indexes.set(value, index = this.table.push(["", []]) - 1);
      const [kind, parts] = this.#partsOf(value);
      this.table[index] = [kind, Array.from(parts, (each) => this.write(each))];
    }
    return ["at", index];
  }

  #partsOf(value: object): [string, unknown[]] {
    const done = this.known.numberOf(value);
    if (done !== undefined) return ["completion", [this.completions.push(done) - 1]];
    const type: unknown = value.constructor;
    if (type === Array) return ["array", value as unknown[]];
    if (type === Set) return ["set", [...value as Set<unknown>]];
    if (type === Map) return ["map", [...value as Map<unknown, unknown>]];
    if (isPlainObject(value)) return ["object", Object.entries(value)];
    if (value instanceof Variable) return ["variable", [value.name]];
    if (value instanceof Code) return ["code", [value.source]];
    if (value instanceof Literal) return ["literal", [{ ...value }]];
    throw new ConatusError(`it holds a ${typeOf(value)}, which a snapshot cannot; ` +
      "define save() and restore() with plain data, terms and completions");
  }
}

class Reader {
  readonly #made = new Map<number, unknown>();

  constructor(private readonly table: Entry[], private readonly outside: Outside) {}

  read(saved: Saved): unknown {
    if (!Array.isArray(saved)) return saved;
    const [kind, value = ""] = saved;
    if (kind === "number") return Number(value);
    if (kind === "bigint") return BigInt(value);
    if (kind === "at") return this.#made.get(Number(value)) ?? this.#make(Number(value));
    return kind === "world" ? this.outside.world : undefined;
  }

  // A container is known before its parts, which may lead back to it.
  #make(index: number): unknown {
    const [kind, saved] = this.table[index] ?? ["", []];
    const keep = <Made>(made: Made): Made => (this.#made.set(index, made), made);
    const parts = <Part>(): Part[] => saved.map((each) => this.read(each) as Part);
    switch (kind) {
      case "array": return Object.assign(keep([]), parts());
      case "set": {
        const set = keep(new Set());
        for (const each of parts()) set.add(each);
        return set;
      }
      case "map": {
        const map = keep(new Map());
        for (const [key, value] of parts<[unknown, unknown]>()) map.set(key, value);
        return map;
      }
      case "object":
        return Object.defineProperties(keep({}),
          Object.getOwnPropertyDescriptors(Object.fromEntries(parts<[string, unknown]>())));
    }
    const [first] = parts();
    if (kind === "completion") return keep(this.outside.completions[first as number]);
    if (kind === "variable") return keep(new Variable(first as string));
    if (kind === "code") return keep(new Code(first as string));
    const fields = first as Literal;
    return keep(new Literal(fields.name, fields.args, fields));
  }
}

export class States {
  readonly #link: Link;
  readonly #declared = new Map<string, [() => unknown, (state: never) => void]>();

  constructor(link: Link, completions: Completions, environments: Environments) {
    this.#link = link;
    const { world } = environments;
    this.#declared.set("", [
      () => environments.current?.save ? environments.current.save() : { ...environments.current },
      (state) => environments.current?.restore ? environments.current.restore(state)
        : Object.assign(environments.current ?? {}, state),
    ]);
    link.on("saveState", (name: string) => {
      const writer = new Writer(world, completions);
      const root = writer.write(this.#declared.get(name)?.[0]());
      return [JSON.stringify([root, writer.table]), writer.completions];
    });
    link.on("restoreState", (name: string, text: string, pending: number[]) => {
      const [root, table] = JSON.parse(text) as [Saved, Entry[]];
      const outside = { world, completions: pending.map((each) => completions.make(each)) };
      this.#declared.get(name)?.[1](new Reader(table, outside).read(root) as never);
    });
  }

  declare<State>(name: string, save: () => State, restore: (state: State) => void): void {
    if (checkedText(name) === "") throw new ConatusError("a state needs a name");
    this.#link.read("declareState", name);
    this.#declared.set(name, [save, restore]);
  }
}
