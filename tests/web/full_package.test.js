// The package as its users get it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { folderWith } from "../browser/support.js";
import { filesIn, inNode, openPage, web } from "./support.js";

const tsc = fileURLToPath(new URL("../../node_modules/.bin/tsc", import.meta.url));

const PROGRAM = `
  import { type Completion, Environment, type Literal, literal, System, type World } from "conatus";
  import type { Engine } from "conatus/client";

  class Bell extends Environment {
    constructor(world: World, readonly note: string) { super(world); }
    act(agent: string, action: Literal, done: Completion): void {
      this.world.addPercept(literal(action.name, this.note), agent);
      done.succeed();
    }
  }

  export const unused = (engine: Engine) => engine.check({});
  const system = await System.create({ seed: 1 });
  system.action("my.join(+A, +B, -Text)",
    async (a: number, b: string, context) => context.agent + a + b);
  // @ts-expect-error: the second is the context.
  system.action("my.wrong(+A)", (a: number, b: string) => a + b);
  system.setEnvironment(Bell, "C");
  system.addSource("a.asl", "!go. +!go <- ring. +ring(N) <- my.join(1, N, T); .print(T).");
  system.addAgent("ann", "a.asl");
  await system.run();`;

test("installed in an empty folder, it has types, a command, and can be bundled", async (t) => {
  const folder = folderWith(t, {
    "package.json": '{"type": "module"}', "main.ts": PROGRAM, "a.asl": "!go. +!go <- .print(hi).",
  });
  const run = (command, ...words) =>
    execFileSync(command, words, { cwd: folder, encoding: "utf8" });
  run("npm", "install", "--silent", "--offline", "--no-audit",
    run("npm", "pack", "--silent", web).trim());
  run(tsc, "--strict", "--module", "nodenext", "--target", "es2022", "main.ts");
  run(tsc, "--strict", "--module", "nodenext", "--target", "es2022", "main.ts", "--noEmit",
    "--lib", "es2022", "--typeRoots", join(tsc, "../../@types"), "--types", "node");
  assert.equal(run(process.execPath, "main.js"), "[ann] ann1C\n");
  assert.equal(run(join(folder, "node_modules/.bin/conatus"), "run", "a.asl"), "[a] hi\n");

  buildSync({ entryPoints: [join(folder, "main.js")], bundle: true, format: "esm",
    outfile: join(folder, "page.js") });
  const page = await openPage(t, folder);
  copyFileSync(join(web, "conatus.wasm"), join(folder, "conatus.wasm"));
  const printed = page.waitForEvent("console", (message) => message.type() === "log");
  await page.evaluate(async () => void await import("/page.js"));
  assert.equal((await printed).text(), "[ann] ann1C");
});

test("all that a page can load is at most 5 MB compressed", (t) => {
  const names = Object.keys(filesIn(web)).filter((name) => !/^(licences|types|cli)\b/.test(name));
  const sizes = names.map((name) => gzipSync(readFileSync(join(web, name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes`);
  assert.ok(total > 1e6 && total <= 5e6, `${total} bytes`);
});

test("the command says what WebAssembly lacks", (t) => {
  const folder =
    folderWith(t, { "a.asl": "", "x.so": "", "x.py": "", "Shop.java": "class Shop {}" });
  for (const [settings, words, cause] of [
    ["", ["--view"], /Node serves no page/],
    ["", ["--watch"], /needs a thread/],
    ["", ["--plugin", "x.so"], /cannot load native code/],
    ["", ["--plugin", "x.py"], /WebAssembly cannot run Python/],
    ["environment: Shop", [], /WebAssembly cannot run Java/],
    ['environment: process(["true"])', [], /no processes or sockets/],
  ]) {
    writeFileSync(join(folder, "m.mas2j"), `MAS m { ${settings} agents: a; }`);
    const { status, stderr } = inNode(folder, "run", "m.mas2j", ...words);
    assert.match(stderr, cause);
    assert.equal(status, 2);
  }
  assert.match(inNode(folder, "sweep").stderr, /there is no command sweep/);
  assert.equal(inNode(folder, "run", "a.asl", "--threads", "4").status, 0);
});
