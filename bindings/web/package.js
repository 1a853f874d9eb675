// Makes the npm package and the playground of a linked program:  node package.js BUILD TOOLS FOLDER
import { execFileSync } from "node:child_process";
import {
  cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { makeSuspendable } from "./suspend.js";

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const node = (...args) => execFileSync(process.execPath, args, { stdio: "inherit" });
const age = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (process.argv.length !== 5) {
  console.error("usage: node package.js BUILD TOOLS FOLDER");
  process.exit(2);
}
const [build, tools, folder] = process.argv.slice(2).map((path) => resolve(path));
mkdirSync(folder, { recursive: true });

const linked = join(build, "bin/conatus.wasm");
const finished = join(build, "finished.wasm");
if (age(finished) < Math.max(age(linked), age(beside("suspend.js")))) {
  makeSuspendable(join(tools, "binaryen/node_modules/.bin/wasm-opt"), linked, `${finished}.part`);
  cpSync(`${finished}.part`, finished);
}
cpSync(finished, join(folder, "conatus.wasm"));

const common = {
  bundle: true,
  format: "esm",
  target: "es2022",
  outdir: folder,
  alias: { "conatus-glue": join(build, "bin/conatus.mjs") },
};
buildSync({ ...common, entryPoints: ["index", "client"].map((name) => beside(`src/${name}.ts`)) });
buildSync({ ...common, entryPoints: [beside("src/worker.ts")], minify: true });
buildSync({
  ...common, entryPoints: [beside("src/cli.ts")], platform: "node",
  banner: { js: "#!/usr/bin/env node" },
});

const types = join(folder, "types");
rmSync(types, { recursive: true, force: true });
node(beside("../../node_modules/typescript/bin/tsc"), "-p", beside("."), "--noEmit", "false",
  "--declaration", "--emitDeclarationOnly", "--outDir", types);

const [, version] =
  /project\(conatus VERSION (\S+)/.exec(readFileSync(beside("../../CMakeLists.txt")));
const entry = (name) => ({ types: `./types/${name}.d.ts`, default: `./${name}.js` });
writeFileSync(join(folder, "package.json"), JSON.stringify({
  name: "conatus",
  version,
  description: "An AgentSpeak interpreter and runtime, for browsers and Node",
  license: "MIT",
  type: "module",
  engines: { node: ">=20.16" },
  bin: { conatus: "cli.js" },
  types: "./types/index.d.ts",
  exports: {
    ".": entry("index"),
    "./client": entry("client"),
    "./conatus.wasm": "./conatus.wasm",
    "./worker.js": "./worker.js",
  },
  files: ["*.js", "conatus.wasm", "licences", "types"],
}, null, 2) + "\n");
cpSync(beside("../../LICENSE"), join(folder, "LICENSE"));
cpSync(join(tools, "dependencies/web/licences"), join(folder, "licences"), { recursive: true });
const emscripten = join(tools, "emscripten/lib",
  readdirSync(join(tools, "emscripten/lib")).find((name) => name.startsWith("emscripten-")));
for (const [name, path] of [["emscripten", "LICENSE"], ["musl", "system/lib/libc/musl/COPYRIGHT"],
  ["libcxx", "system/lib/libcxx/LICENSE.TXT"]])
  cpSync(join(emscripten, path), join(folder, `licences/${name}.txt`));

node(beside("../../tools/playground/bundle.js"), folder);
