// Node's own modules, without an import that a bundler for browsers would stumble on.
import type * as Fs from "node:fs";
import type * as Path from "node:path";
import type * as Url from "node:url";

const host = (globalThis as { process?: { getBuiltinModule?(name: string): unknown } }).process;

/** Undefined in a browser. */
export const node = host?.getBuiltinModule && {
  fs: host.getBuiltinModule("fs") as typeof Fs,
  path: host.getBuiltinModule("path") as typeof Path,
  url: host.getBuiltinModule("url") as typeof Url,
};
