// A project: its files, and how it is run. It is never changed in place.

export interface ProjectFile {
  readonly path: string;
  readonly text: string;
}

export interface Project {
  readonly name: string;
  readonly files: readonly ProjectFile[];
  /** What follows `conatus run`. */
  readonly options: string;
  /** The step of the tutorial that it belongs to. */
  readonly lesson?: string;
}

/** What a link or an upload may unpack to. */
export const MOST_BYTES = 32 * 2 ** 20;
export const MOST_FILES = 1000;

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const textOf = (project: Project, path: string): string | undefined =>
  project.files.find((file) => file.path === path)?.text;

/** Adds the file, or replaces the one that has its path. */
export function withFile(project: Project, file: ProjectFile): Project {
  const files = textOf(project, file.path) === undefined ? [...project.files, file]
    : project.files.map((each) => (each.path === file.path ? file : each));
  return { ...project, files };
}

/** The folders that all the paths start with, such as "shop/". */
export function commonFolder(paths: readonly string[]): string {
  let folder = paths[0]?.replace(/[^/]*$/, "") ?? "";
  while (!paths.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  return folder;
}

/** Why a file cannot have this path beside the others, if it cannot. */
export function pathProblem(path: string, others: readonly string[]): string | undefined {
  if (/[\p{Cc}\\]/u.test(path)) return "A name cannot have a backslash or a control character.";
  if (path.split("/").some((part) => /^\.{0,2}$/.test(part)))
    return "A name looks like guest.asl or cafe/guest.asl, and stays inside the project.";
  if (path.length > 250) return "A name can have at most 250 characters.";
  if (others.includes(path)) return "There is a file of that name already.";
  if (others.some((other) => other.startsWith(`${path}/`) || path.startsWith(`${other}/`)))
    return "A file and a folder cannot have the same name.";
  return undefined;
}

/** Takes only what a project has from data that may have been written by anyone. */
export function projectFrom(data: unknown): Project {
  const { name, files, options } = (data ?? {}) as Record<string, unknown>;
  if (typeof name !== "string" || typeof options !== "string" || !Array.isArray(files))
    throw new Error("It holds no project.");
  if (files.length > MOST_FILES) throw new Error(`It has more than ${MOST_FILES} files.`);
  const paths: string[] = [];
  const checked = files.map((file: unknown) => {
    const { path, text } = (file ?? {}) as Record<string, unknown>;
    if (typeof path !== "string" || typeof text !== "string")
      throw new Error("One of its files has no name or no text.");
    const problem = pathProblem(path, paths);
    if (problem) throw new Error(`It has the file ${JSON.stringify(path)}. ${problem}`);
    paths.push(path);
    return { path, text: text.replace(/\r\n?/g, "\n") };
  });
  return { name, files: checked, options };
}

/** As the engine takes them. */
export const filesOf = ({ files }: Project): Record<string, string> =>
  Object.fromEntries(files.map(({ path, text }) => [path, text]));
