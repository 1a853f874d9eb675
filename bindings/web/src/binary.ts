import { ConatusError } from "./errors.js";
import { node } from "./node.js";

const compiled = new Map<string, Promise<WebAssembly.Module>>();

// Not by streaming, which needs a host that knows the file's type.
async function read(address: URL): Promise<BufferSource> {
  if (node && address.protocol === "file:") return new Uint8Array(node.fs.readFileSync(address));
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

/** Compiles conatus.wasm once. After a failure, the next call tries again. */
export function compile(address: URL): Promise<WebAssembly.Module> {
  const module = compiled.get(address.href) ??
    read(address).then((bytes) => WebAssembly.compile(bytes)).catch((cause: Error) => {
      compiled.delete(address.href);
      throw new ConatusError(`cannot load ${address.href}: ${cause.message}`, { cause });
    });
  compiled.set(address.href, module);
  return module;
}
