// The part that we use of the JavaScript that Emscripten writes.
declare module "conatus-glue" {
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

  export interface Glue {
    FS: FileSystem;
  }

  export default function createGlue(settings: {
    instantiateWasm(
      imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
    environment: Record<string, string>;
    wait(milliseconds: number): void;
    answer(name: number, args: number): number;
    onExit(status: number): void;
    printErr(line: string): void;
    node?: object;
  }): Promise<Glue>;
}
