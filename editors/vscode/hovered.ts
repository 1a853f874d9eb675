// What to ask the debugger about, when the pointer rests on a line.

// Comments and quoted text are matched only to be passed over.
const passedOver = /\/\/.*|\/\*.*?\*\/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/;
const name = /[!.~]?[\p{L}\p{M}\d_]+(?:(?:\.|::~?)[\p{L}\p{M}\d_]+)*/u;
const tokens = new RegExp(`${passedOver.source}|${name.source}|[()]`, "gu");

interface Columns { start: number; end: number }

// A variable, or a belief with its arguments. A goal or an action is no query.
export function hoveredIn(line: string, column: number): Columns | undefined {
  const all = [...line.matchAll(tokens)].map(({ 0: text, index: start = 0 }) =>
    ({ text, start, end: start + text.length }));
  const first = all.findIndex(({ start, end }) => start <= column && column < end);
  const word = all[first];
  if (!word || !/^~?[\p{L}_][^.]*$/u.test(word.text)) return undefined;
  const { start } = word;
  if (line[word.end] === "(") {
    let depth = 0;
    for (const { text, end } of all.slice(first + 1)) {
      if (text === "(") depth++;
      if (text === ")" && --depth === 0) return { start, end };
    }
  }
  return { start, end: word.end };
}
