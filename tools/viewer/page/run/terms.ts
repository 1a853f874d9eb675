// Reads the AgentSpeak text and the fields of trace records. Anybody may write a record of any
// kind, so each of these gives undefined for what is not as expected.

export interface Structure {
  name: string;
  terms: Term[];
}
/** Atoms and strings are both strings. */
export type Term = number | string | Term[] | Structure;
export type Point = readonly [x: number, y: number];

const TOKEN = /#?"(?:[^"\\]|\\.)*"|#?'(?:[^'\\]|\\.)*'|[()[\],]|[^\s()[\],"']+/g;
const DEEPEST = 20;
const FARTHEST = 1e7;

/** An exact spelling, such as #'Ann Lee', has escapes of its own. */
function nameOf(token: string): string {
  if (/^["']/.test(token)) return token.slice(1, -1).replace(/\\(.)/g, "$1");
  if (!/^#["']/.test(token)) return token.replace(/.*::/, "");
  return token.slice(2, -1).replace(/\\(x[\da-f]{2}|.)/gi, (_: string, code: string) => {
    if (code.length > 1) return String.fromCharCode(parseInt(code.slice(1), 16));
    return code === "n" ? "\n" : code;
  });
}

/** Leaves out a namespace, and the annotations of the whole. */
export function parse(source: unknown): Term | undefined {
  const tokens = typeof source === "string" ? (source.match(TOKEN) ?? []) : [];
  let next = 0;

  function readUntil(closer: string, depth: number): Term[] | undefined {
    const terms: Term[] = [];
    while (tokens[next] !== closer) {
      const term = read(depth + 1);
      if (term === undefined) return undefined;
      terms.push(term);
      if (tokens[next] === ",") next++;
    }
    next++;
    return terms;
  }

  function read(depth: number): Term | undefined {
    const token = tokens[next++];
    if (token === undefined || depth > DEEPEST || ")],(".includes(token)) return undefined;
    if (token === "[") return readUntil("]", depth);
    if (/^-?\d/.test(token)) return Number(token);
    const name = nameOf(token);
    if (tokens[next] !== "(") return name;
    next++;
    const terms = readUntil(")", depth);
    return terms && { name, terms };
  }

  return read(0);
}

export function structureOf(term: Term | undefined): Structure | undefined {
  if (typeof term === "string") return { name: term, terms: [] };
  return typeof term === "object" && !Array.isArray(term) ? term : undefined;
}

export function textOf(term: Term | undefined): string {
  if (typeof term !== "object") return String(term ?? "");
  if (Array.isArray(term)) return `[${term.map(textOf).join(", ")}]`;
  return `${term.name}(${term.terms.map(textOf).join(", ")})`;
}

/** Of any field. */
export function wordsOf(field: unknown): string {
  return typeof field === "string" ? field : (JSON.stringify(field) ?? "");
}

export function numberOf(field: unknown): number | undefined {
  return typeof field === "number" && Number.isFinite(field) ? field : undefined;
}

export function listOf(field: unknown): unknown[] {
  return Array.isArray(field) ? field : [];
}

export function objectsOf(field: unknown): Record<string, unknown>[] {
  return listOf(field).filter(
    (each): each is Record<string, unknown> => typeof each === "object" && each !== null,
  );
}

export function pointOf(field: unknown): Point | undefined {
  const [x, y] = listOf(field).slice(0, 2).map(numberOf);
  if (x === undefined || y === undefined) return undefined;
  return Math.abs(x) <= FARTHEST && Math.abs(y) <= FARTHEST ? [x, y] : undefined;
}

export function pointsOf(field: unknown): Point[] {
  return listOf(field).map(pointOf).filter((point) => point !== undefined);
}
