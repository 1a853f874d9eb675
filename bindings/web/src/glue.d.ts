// The part that we use of the JavaScript that Emscripten writes.
declare module "conatus-glue" {
  export default function createGlue(settings: {
    instantiateWasm(
      imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
    environment: Record<string, string>;
    wait(milliseconds: number): void;
    answer(name: number, args: number): number;
    onExit(status: number): void;
    printErr(line: string): void;
    node?: object;
  }): Promise<{ FS: import("./file_system.js").FileSystem }>;
}
