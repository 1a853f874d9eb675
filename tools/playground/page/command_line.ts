// The words of a `conatus` command.
import type { Project } from "./project";

/** Splits at spaces outside quotes, as a shell does. */
export function wordsOf(line: string): string[] {
  return (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [])
    .map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

export function lineOf(words: string[]): string {
  const quoted = (word: string): string => `'${word.replaceAll("'", `'"'"'`)}'`;
  return words.map((word) => (/^[^\s"']+$/.test(word) ? word : quoted(word))).join(" ");
}

export const hasTests = (text: string): boolean => /^[ \t]*@\w*\[[^\]\n]*\btest\b/m.test(text);

/** The uppermost project file. If there is none, each source that no other file includes. */
export function defaultPaths({ files }: Pick<Project, "files">): string[] {
  const depth = (path: string): number => path.split("/").length;
  const [uppermost] = files.map(({ path }) => path).filter((path) => /\.(mas2j|jcm)$/.test(path))
    .sort((one, other) => depth(one) - depth(other));
  if (uppermost) return [uppermost];
  const included = files.flatMap(({ text }) =>
    [...text.matchAll(/\{\s*include\s*\(\s*"(?:\.{1,2}\/)*([^"]+)"/g)].map(([, name]) => name));
  return files.filter(({ path, text }) => path.endsWith(".asl") && !hasTests(text) &&
    !included.some((name) => `/${path}`.endsWith(`/${name}`))).map(({ path }) => path);
}

/** A `run` for each combination of the values that a sweep's words list, with one seed. */
export function runsOfSweep([, path = "", ...flags]: string[]): string[][] {
  const variations = flags.filter((_, index) => flags[index - 1] === "--vary");
  return variations.reduce((runs, variation) => {
    const [name, values = ""] = variation.split("=");
    return runs.flatMap((run) =>
      values.split(",").map((value) => [...run, "--set", `${name}=${value}`]));
  }, [["run", path, "--clock", "virtual", "--seed", "1"]]);
}

function namesPath({ files, options }: Project): boolean {
  const words = wordsOf(options);
  const isPath = (word: string): boolean => word === "." ||
    files.some(({ path }) => `${path}/`.startsWith(word.replace(/\/?$/, "/")));
  return words.some(isPath) || words[0]?.startsWith("-") === false;
}

export const lacksPaths = (project: Project): boolean =>
  !namesPath(project) && defaultPaths(project).length === 0;

/** `conatus run` with the project's options, and its default paths if those name none. */
export function runWords(project: Project, ...flags: string[]): string[] {
  const words = wordsOf(project.options);
  return ["run", ...namesPath(project) ? [] : defaultPaths(project), ...words,
    ...flags.filter((flag) => !words.includes(flag))];
}
