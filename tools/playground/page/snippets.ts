// The manual's examples that show what they print, as projects.
import { lexer, type MarkedToken } from "marked";
import type { Project } from "./project";

const PRINTS = /^\/\/ prints: .*\n?/gm;
/** These need a room, a project file or data, which the example does not show. */
const NEEDS_MORE = /\b(world|social)[.:]|conatus\.(parameter|setting)|"examples\//;

/** By their order on the page. */
export function snippetsIn(markdown: string): string[] {
  return (lexer(markdown) as MarkedToken[]).flatMap((token) =>
    (token.type === "code" && token.text.match(PRINTS) && !NEEDS_MORE.test(token.text)
      ? [token.text] : []));
}

/** One that does not end with a full stop is the body of a plan. */
export function snippetProject(snippet: string): Project {
  const code = snippet.replace(PRINTS, "").trimEnd();
  const program = code.endsWith(".") ? code
    : `!go.\n\n+!go\n   <- ${code.replaceAll("\n", "\n      ")}.`;
  const text = `${program}\n\n${snippet.match(PRINTS)?.join("").trimEnd()}\n`;
  return {
    name: "From the manual",
    files: [{ path: "bob.asl", text }],
    options: "--clock virtual --seed 1",
  };
}
