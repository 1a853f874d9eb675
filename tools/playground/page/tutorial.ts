// Reads docs/tutorial.md as lessons. tests/end_to_end/following.py gives the page's conventions.
import { lexer, type MarkedToken, type Token } from "marked";
import { defaultPaths, lineOf, runsOfSweep, wordsOf } from "./command_line";
import type { Project, ProjectFile } from "./project";

export interface FileBlock extends ProjectFile {
  kind: "file";
  isContinued: boolean;
  /** False for a change that the reader makes after trying the lesson's first command. */
  isGiven: boolean;
}

export interface CommandBlock {
  kind: "commands";
  /** `words` follow "conatus". Other programs have none. */
  commands: { line: string; words?: string[]; output: string }[];
}

export interface Lesson {
  /** Stays the same if the steps get other numbers. */
  id: string;
  title: string;
  tokens: Token[];
  blocks: Map<Token, FileBlock | CommandBlock>;
  project: Project;
}

const FILE = /^(?:\/\/|#) (\w[\w/]*\.\w+)(, continued)?$/m;

function commandsIn(text: string, language: string): CommandBlock["commands"] {
  const commands: CommandBlock["commands"] = [];
  for (const each of text.replaceAll(/ *\\\n */g, " ").split("\n")) {
    const last = commands.at(-1);
    if (language === "sh" || each.startsWith("$ ")) {
      const line = each.replace(/^\$ /, "");
      const [program, ...words] = wordsOf(line.replace(/ +# .*/, ""));
      commands.push({ line, words: program === "conatus" ? words : undefined, output: "" });
    } else if (last) {
      last.output += `${each}\n`;
    }
  }
  return commands;
}

function blocksIn(tokens: Token[]): Lesson["blocks"] {
  const blocks: Lesson["blocks"] = new Map();
  let marks = "";
  for (const token of tokens as MarkedToken[]) {
    if (token.type === "code" && !marks.includes("not run")) {
      const [, named, continued] = FILE.exec(token.text.split("\n")[0] ?? "") ?? [];
      const path = /file: (\S+)/.exec(marks)?.[1] ?? named;
      const text = `${token.text}\n`;
      if (path)
        blocks.set(token, { kind: "file", path, text, isContinued: !!continued, isGiven: true });
      else if (token.lang === "console" || token.lang === "sh")
        blocks.set(token, { kind: "commands", commands: commandsIn(token.text, token.lang) });
    }
    marks = token.type === "html" ? marks + token.raw : "";
  }
  return blocks;
}

/** The files and folders that some text names, and those that they name in turn. */
function usedBy(text: string, files: ProjectFile[]): ProjectFile[] {
  const words = new Set(text.match(/\w+/g));
  const named = files.filter(({ path }) => words.has(/\w+/.exec(path)?.[0] ?? ""));
  const rest = files.filter((file) => !named.includes(file));
  return named[0] ? [...named, ...usedBy(named.map((file) => file.text).join(), rest)] : [];
}

/** What Run does in a lesson with these commands. */
function optionsOf(commands: string[][], files: ProjectFile[]): string {
  const [first = []] = commands;
  const [, ...words] = commands.find(([name]) => name === "run") ??
    (first[0] === "sweep" ? runsOfSweep(first.slice(0, 2)).flat() : first.slice(0, 2));
  // A lone agent goes unnamed, so that the agents which the reader adds run too.
  if (words[0] === defaultPaths({ files }).join()) words.shift();
  return lineOf(words.filter((word) => word !== "--view" && word !== "--paused"));
}

/** Follows a lesson's blocks, which change `saved`. Gives what the lesson starts with, if any. */
function follow(
  blocks: Lesson["blocks"], saved: Map<string, string>,
): Pick<Project, "files" | "options"> | undefined {
  const given = new Map(saved);
  const written: string[] = [];
  const commands: string[][] = [];
  for (const block of blocks.values()) {
    if (block.kind === "commands") {
      commands.push(...block.commands.flatMap(({ words }) => (words ? [words] : [])));
      continue;
    }
    const text = (block.isContinued ? saved.get(block.path) ?? "" : "") + block.text;
    saved.set(block.path, text);
    block.isGiven = commands.length === 0 || !given.has(block.path);
    if (block.isGiven) given.set(block.path, text);
    written.push(block.path);
  }
  const paths = [...new Set([...written, ...given.keys()])];
  const files = usedBy(commands.flatMap((words) => words.slice(1)).join(),
    paths.map((path) => ({ path, text: given.get(path) ?? "" })));
  return files[0] && { files, options: optionsOf(commands, files) };
}

/** The part before the first step is about installing, but for its first paragraph. */
export function lessonsIn(markdown: string): Lesson[] {
  const tokens = lexer(markdown) as MarkedToken[];
  const headings = tokens.flatMap((token, index) =>
    (token.type === "heading" && token.depth === 2 ? [{ title: token.text, index }] : []));
  const saved = new Map<string, string>();
  let start: Pick<Project, "files" | "options"> = { files: [], options: "" };
  return headings.map(({ title, index }, number) => {
    const own = tokens.slice(index + 1, headings[number + 1]?.index);
    if (number === 0) own.unshift(...tokens.filter(({ type }) => type === "paragraph").slice(0, 1));
    const name = title.replace(/^\d+\. /, "");
    const id = name.toLowerCase().replace(/\W+/g, "-");
    const blocks = blocksIn(own);
    start = follow(blocks, saved) ?? start;
    return { id, title, tokens: own, blocks, project: { name, lesson: id, ...start } };
  });
}
