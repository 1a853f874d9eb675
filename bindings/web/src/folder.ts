// The files that an instance sees: a project in memory, or in Node the machine's.
import { ConatusError } from "./errors.js";
import type { FileSystem } from "./file_system.js";
import { node } from "./node.js";
import type { Files } from "./protocol.js";

export const PROJECT = "/project";

function isSame(left: Uint8Array | undefined, right: Uint8Array): boolean {
  return left?.length === right.length && left.every((byte, index) => byte === right[index]);
}

/** A working folder that is only in memory. */
export class Folder {
  readonly #system: FileSystem;
  #given = new Map<string, Uint8Array>();

  constructor(system: FileSystem) {
    this.#system = system;
    system.mkdirTree(PROJECT);
    system.chdir(PROJECT);
  }

  /** Replaces all that it holds. */
  fill(files: Files): void {
    this.#empty(PROJECT);
    this.#given = new Map();
    for (const [name, content] of Object.entries(files)) {
      if (name.split("/").some((part) => ["", ".", ".."].includes(part)))
        throw new ConatusError(`"${name}" is no path inside a project, such as "src/bob.asl"`);
      const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
      try {
        this.#system.mkdirTree(`${PROJECT}/${name.slice(0, name.lastIndexOf("/") + 1)}`);
        this.#system.writeFile(`${PROJECT}/${name}`, bytes);
      } catch (cause) {
        throw new ConatusError(`cannot make "${name}"; is it also a folder's name?`, { cause });
      }
      this.#given.set(name, bytes);
    }
  }

  /** The files that are new or have changed since. */
  changes(): Record<string, Uint8Array> {
    const all = this.#filesIn(PROJECT).map(
      (path) => [path.slice(PROJECT.length + 1), this.#system.readFile(path)] as const);
    return Object.fromEntries(all.filter(([name, bytes]) => !isSame(this.#given.get(name), bytes)));
  }

  #entries(folder: string): [path: string, isFolder: boolean][] {
    return this.#system.readdir(folder).filter((name) => name !== "." && name !== "..")
      .map((name) => `${folder}/${name}`)
      .map((path) => [path, this.#system.isDir(this.#system.lstat(path).mode)]);
  }

  #filesIn(folder: string): string[] {
    return this.#entries(folder).flatMap(([path, isFolder]) =>
      isFolder ? this.#filesIn(path) : path);
  }

  #empty(folder: string): void {
    for (const [path, isFolder] of this.#entries(folder)) {
      if (isFolder) this.#empty(path);
      if (isFolder) this.#system.rmdir(path);
      else this.#system.unlink(path);
    }
  }
}

/** In Node. On Windows it sees only the drive of the working folder. */
export function useMachineFiles(system: FileSystem): void {
  const root = node?.path.parse(process.cwd()).root ?? "/";
  system.filesystems.NODEFS.staticInit();
  system.root = null;
  system.mount(system.filesystems.NODEFS, { root }, "/");
  system.chdir(machinePath(process.cwd()));
}

/** As the instance names a file of the machine's. */
export function machinePath(path: string): string {
  if (node?.path.sep !== "\\") return path;
  const { root } = node.path.parse(process.cwd());
  const isOnDrive = node.path.parse(path).root.toLowerCase() === root.toLowerCase();
  return (isOnDrive ? `/${path.slice(root.length)}` : path).replaceAll("\\", "/");
}
