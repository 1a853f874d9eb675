// AgentSpeak's terms in JavaScript.

/**
 * A number, a string, a boolean, an array, a Literal, a Variable or Code. A plain object is
 * dict([[Key, Value], ...]). Anything else is a handle, which agents can hold, compare and send.
 */
export type Term = number | bigint | string | boolean | object | null;

/** An atom such as `door`, or a structure such as `~at(3, 4)[source(radar)]`. It cannot change. */
export class Literal {
  readonly name: string;
  readonly args: readonly Term[];
  readonly annotations: readonly Term[];
  readonly isNegated: boolean;
  /** Its namespace. */
  readonly space: string;

  constructor(name: string, args: readonly Term[] = [],
    { annotations = [], isNegated = false, space = "default" }:
      { annotations?: readonly Term[]; isNegated?: boolean; space?: string } = {}) {
    if (typeof name !== "string") throw new TypeError("a literal's name is a string");
    if (!(args instanceof Array))
      throw new TypeError("a Literal's arguments are an array; or write literal(name, ...)");
    this.name = name;
    this.args = Object.freeze([...args]);
    this.annotations = Object.freeze([...annotations]);
    this.isNegated = isNegated;
    this.space = space;
    Object.freeze(this);
  }

  /** Whether it has that name, and that many arguments. A negated one has "~" before its name. */
  is(name: string, arity = this.args.length): boolean {
    return name === (this.isNegated ? "~" : "") + this.name && arity === this.args.length;
  }

  annotated(...annotations: Term[]): Literal {
    return new Literal(this.name, this.args,
      { ...this, annotations: [...this.annotations, ...annotations] });
  }

  negated(): Literal {
    return new Literal(this.name, this.args, { ...this, isNegated: !this.isNegated });
  }

  toString(): string {
    const space = this.space === "default" ? "" : `${atomSource(this.space)}::`;
    const args = this.args.length > 0 ? `(${this.args.map(toSource).join(",")})` : "";
    const annotations = this.annotations.length > 0 ? toSource(this.annotations) : "";
    return `${space}${this.isNegated ? "~" : ""}${atomSource(this.name)}${args}${annotations}`;
  }
}

/** An unbound variable. Two of one name are the same, except that each `_` is new. */
export class Variable {
  constructor(readonly name = "_") {}

  toString(): string {
    return this.name;
  }
}

/** Any AgentSpeak, such as a rule or a plan in braces. The system that is given it reads it. */
export class Code {
  constructor(readonly source: string) {}

  toString(): string {
    return this.source;
  }
}

/** `literal("at", 3, 4)` is at(3,4), and `literal("door")` an atom. */
export function literal(name: string, ...args: Term[]): Literal {
  return new Literal(name, args);
}

export function isPlainObject(term: unknown): term is Record<string, Term> {
  if (typeof term !== "object" || term === null) return false;
  const prototype: unknown = Object.getPrototypeOf(term);
  return prototype === Object.prototype || prototype === null;
}

/** Such as "Map", for a handle. */
export function typeOf(term: unknown): string {
  if (term === null || typeof term !== "object") return term === null ? "null" : typeof term;
  return (term as { constructor?: { name?: string } }).constructor?.name || "object";
}

const RESERVED = /^(if|elif|else|for|while|not|div|mod|this_ns)$/;

// The spelling that holds any text: #"..." or #'...'.
function exactly(text: string, quote: string): string {
  const escaped = [...text].map((letter) => {
    if (letter === "\\" || letter === quote) return `\\${letter}`;
    return letter < " " ? `\\x${letter.charCodeAt(0).toString(16).padStart(2, "0")}` : letter;
  });
  return `#${quote}${escaped.join("")}${quote}`;
}

function stringSource(text: string): string {
  const isPlain = !/\\|[^\n\P{Cc}]/u.test(text);
  return isPlain ? `"${text.replaceAll('"', '\\"').replaceAll("\n", "\\n")}"` : exactly(text, '"');
}

function atomSource(name: string): string {
  const isPlain = /^(\.?\p{Ll}[\p{L}\d_]*(\.[\p{L}\d_]+)*|'[^'\p{Cc}]*')$/u.test(name);
  return isPlain && !RESERVED.test(name) ? name : exactly(name, "'");
}

/** As AgentSpeak, with its strings in quotes. */
export function toSource(term: Term): string {
  if (typeof term === "string") return stringSource(term);
  if (Array.isArray(term)) return `[${term.map(toSource).join(",")}]`;
  if (isPlainObject(term)) return literal("dict", Object.entries(term)).toString();
  if (term instanceof Literal || term instanceof Variable || term instanceof Code)
    return term.toString();
  return typeof term === "object" || typeof term === "function" ? `<${typeOf(term)}>` : `${term}`;
}
