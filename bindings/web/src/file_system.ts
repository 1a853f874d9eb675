// The part that we use of Emscripten's file system.

export interface OpenFile {
  tty?: object;
  stream_ops: { write(file: OpenFile, heap: Int8Array, start: number, size: number): number };
}

export interface FileSystem {
  root: object | null;
  filesystems: { NODEFS: { staticInit(): void } };
  ErrnoError: new (code: number) => Error;
  mount(type: object, options: { root: string }, place: string): void;
  mkdirTree(path: string): void;
  chdir(path: string): void;
  readdir(path: string): string[];
  lstat(path: string): { mode: number };
  isDir(mode: number): boolean;
  readFile(path: string): Uint8Array;
  writeFile(path: string, content: Uint8Array): void;
  unlink(path: string): void;
  rmdir(path: string): void;
  getStream(descriptor: number): OpenFile;
}
