// Turns terms into the JSON that native/terms.cpp reads, and back.
import type { Instance } from "./instance.js";
import { Code, isPlainObject, Literal, type Term, typeOf, Variable } from "./terms.js";

export type Wire =
  | number | string
  | ["number" | "variable" | "code", string]
  | ["list", Wire[]]
  | ["handle", number, string?]
  | ["literal", string, Wire[]]
  | ["literal", string, Wire[], annotations: Wire[], isNegated: boolean, space: string];

const DEEPEST = 1000;
const FEWEST_BEFORE_SWEEP = 64;

/** Throws unless UTF-8 can hold it. */
export function checkedText(text: string): string {
  if (typeof text !== "string") throw new TypeError(`expected a string, but got ${typeOf(text)}`);
  if (/\p{Surrogate}/u.test(text)) throw new TypeError("a string has half of a surrogate pair");
  return text;
}

function exactNumber(whole: bigint): number {
  const number = Number(whole);
  if (Number.isFinite(number) && BigInt(number) === whole) return number;
  throw new RangeError(`${whole} would be rounded; give it as a string`);
}

/** Undefined unless the arguments are one list of pairs, with a different string first in each. */
function asObject(args: Term[]): object | undefined {
  const [pairs] = args;
  const isPair = (pair: unknown): boolean =>
    Array.isArray(pair) && pair.length === 2 && typeof pair[0] === "string";
  if (args.length !== 1 || !Array.isArray(pairs) || !pairs.every(isPair)) return undefined;
  const object = Object.fromEntries(pairs as [string, Term][]);
  return Object.keys(object).length === pairs.length ? object : undefined;
}

export class Translator {
  readonly #instance: Instance;
  readonly #numbers = new Map<unknown, number>();
  readonly #objects = new Map<number, Term>();
  #lastNumber = 0;
  #sweepAt = FEWEST_BEFORE_SWEEP;

  constructor(instance: Instance) {
    this.#instance = instance;
  }

  encode(term: Term | undefined, depth = 0): Wire {
    if (depth > DEEPEST) throw new RangeError(`a term may nest only ${DEEPEST} deep`);
    const all = (terms: readonly Term[]): Wire[] =>
      Array.from(terms, (each) => this.encode(each, depth + 1));
    if (term === undefined) throw new TypeError("undefined is not a term");
    if (typeof term === "number") return Number.isFinite(term) ? term : ["number", `${term}`];
    if (typeof term === "bigint") return exactNumber(term);
    if (typeof term === "string") return checkedText(term);
    if (typeof term === "boolean") return ["literal", `${term}`, []];
    if (Array.isArray(term)) return ["list", all(term as Term[])];
    if (term instanceof Literal) {
      return ["literal", checkedText(term.name), all(term.args), all(term.annotations),
        Boolean(term.isNegated), checkedText(term.space)];
    }
    if (term instanceof Variable) return ["variable", checkedText(term.name)];
    if (term instanceof Code) return ["code", checkedText(term.source)];
    if (isPlainObject(term)) return ["literal", "dict", all([Object.entries(term)])];
    return ["handle", this.#numberOf(term), typeOf(term)];
  }

  /** For a belief, a goal or a percept. A string is data, and so is never read as one. */
  encodeLiteral(term: Literal | Code): Wire {
    if (typeof term !== "string") return this.encode(term);
    throw new TypeError("expected a literal, but got a string, which is only data; make one with " +
      "literal(name, ...), or have AgentSpeak read with new Code(text)");
  }

  encodeFormula(formula: string | Literal | Code): Wire {
    return this.encode(typeof formula === "string" ? new Code(formula) : formula);
  }

  decode(wire: Wire): Term {
    if (typeof wire !== "object") return wire;
    switch (wire[0]) {
      case "number": return Number(wire[1]);
      case "variable": return new Variable(wire[1]);
      case "code": return new Code(wire[1]);
      case "list": return this.decodeAll(wire[1]);
      case "handle": return this.#objects.get(wire[1]) ?? null;
    }
    const [, name, wires, annotations, isNegated, space] = wire;
    const args = this.decodeAll(wires);
    if (annotations)
      return new Literal(name, args,
        { annotations: this.decodeAll(annotations), isNegated, space });
    if (args.length === 0 && (name === "true" || name === "false")) return name === "true";
    return (name === "dict" && asObject(args)) || new Literal(name, args);
  }

  decodeAll(wires: Wire[]): Term[] {
    return wires.map((each) => this.decode(each));
  }

  decodeAnswers(answers: Record<string, Wire>[]): Record<string, Term>[] {
    return answers.map((answer) => Object.fromEntries(
      Object.entries(answer).map(([name, wire]) => [name, this.decode(wire)])));
  }

  /** Lets go of the objects that no agent holds. No term may be on its way in or out. */
  sweep(): void {
    if (this.#objects.size < this.#sweepAt) return;
    for (const number of this.#instance.call<number[]>("takeDroppedHandles")) {
      this.#numbers.delete(this.#objects.get(number));
      this.#objects.delete(number);
    }
    this.#sweepAt = Math.max(2 * this.#objects.size, FEWEST_BEFORE_SWEEP);
  }

  #numberOf(object: Term): number {
    const number = this.#numbers.get(object) ?? ++this.#lastNumber;
    this.#numbers.set(object, number);
    this.#objects.set(number, object);
    return number;
  }
}
