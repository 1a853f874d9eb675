// One seed gives the same bytes natively, in Node and in a browser.
import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { examples, folderWith } from "../browser/support.js";
import { filesIn, inBrowser, inNode, native, openPage } from "./support.js";

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const repeatable = ["--clock", "virtual", "--seed", "7"];

function* casesIn(folder) {
  for (const name of readdirSync(folder)) {
    const main = ["main.mas2j", "main.jcm"].find((each) => existsSync(join(folder, name, each)));
    if (name.endsWith(".asl"))
      yield [name, { [name]: [...readFileSync(join(folder, name))] }, name];
    else if (main) yield [name, filesIn(join(folder, name)), main];
  }
}

test("the conformance cases", async (t) => {
  const page = await openPage(t);
  let count = 0;
  for (const kind of ["cases", "virtual"]) {
    const copy = folderWith(t);
    cpSync(beside(`../conformance/${kind}`), copy, { recursive: true });
    for (const [name, files, main] of casesIn(copy)) {
      const expected = native(name === main ? copy : join(copy, name), "run", main, ...repeatable);
      const [got] = await inBrowser(page, files, "run", main, ...repeatable);
      await t.test(name, () => assert.deepEqual(got, { ...expected, status: 0 }));
      ++count;
    }
  }
  assert.ok(count > 100);
});

for (const name of ["bar", "evening", "ward", "kitchen", "flock", "epidemic", "schelling"]) {
  test(`the example ${name}, with its trace`, async (t) => {
    const folder = folderWith(t);
    cpSync(examples, folder, { recursive: true, filter: (path) => !/python|guards/.test(path) });
    const until =
      name === "bar" ? [] : ["--until", ["ward", "kitchen"].includes(name) ? "10m" : "20s"];
    const words = ["run", name, ...repeatable, ...until];
    const expected = native(folder, ...words, "--trace", "native.jsonl");
    assert.equal(expected.status, 0, expected.stderr);
    assert.deepEqual(inNode(folder, ...words, "--trace", "web.jsonl"), expected);
    const [ours, theirs] =
      ["web", "native"].map((each) => readFileSync(join(folder, `${each}.jsonl`)));
    assert.ok(theirs.length > 1000 && ours.equals(theirs), "the traces differ");
  });
}

test("the bar in a browser, whole and through a snapshot each way", async (t) => {
  const page = await openPage(t);
  const folder = folderWith(t);
  cpSync(join(examples, "bar"), folder, { recursive: true });
  const files = filesIn(folder);
  const whole = native(folder, "run", ".", ...repeatable);
  assert.deepEqual((await inBrowser(page, files, "run", ".", ...repeatable))[0], whole);

  const firstPart = ["run", ".", ...repeatable, "--until", "90s", "--save", "part.snapshot"];
  const [inPage, written] = await inBrowser(page, files, ...firstPart);
  writeFileSync(join(folder, "page.snapshot"), Uint8Array.from(written["part.snapshot"]));
  const rest = native(folder, "run", "--restore", "page.snapshot");
  assert.ok(inPage.stdout && rest.stdout);
  assert.equal(inPage.stdout + rest.stdout, whole.stdout);

  assert.deepEqual(native(folder, ...firstPart), inPage);
  const saved = { "part.snapshot": [...readFileSync(join(folder, "part.snapshot"))] };
  assert.deepEqual((await inBrowser(page, saved, "run", "--restore", "part.snapshot"))[0], rest);
});

test("the stored snapshot opens", () => {
  const folder = beside("../formats/snapshot");
  const { stdout, stderr } = inNode(folder, "run", "--restore", "version_1.snapshot");
  assert.equal(stdout, readFileSync(join(folder, "version_1.out"), "utf8"), stderr);
});

test("deep text fits a worker's stack, or is refused for that", async (t) => {
  const page = await openPage(t);
  const words = ["run", "a.asl", ...repeatable];
  const sum = (count) => `X = 1${" + 1".repeat(count)}; .print(X)`;
  const programOf = (body) =>
    ({ "a.asl": `{register_function("my.f", 1, "deeper")} !go. +!go <- ${body}.` });
  for (const body of [
    `X = ${"f(".repeat(245)}a${")".repeat(245)}; .print(X)`,
    `X = ${"(".repeat(245)}1${")".repeat(245)}; .print(X)`,
    `${"if (true) { ".repeat(120)}.print(in)${" }".repeat(120)}`,
    "X = my.f(0); .print(X). deeper(N, R) :- R = my.f(N + 1)",
    `if (true${" & true".repeat(500)}) { .print(yes) }`,
    sum(500),
  ]) {
    const expected = native(folderWith(t, programOf(body)), ...words);
    const [got] = await inBrowser(page, programOf(body), ...words);
    await t.test(body.slice(0, 20), () => assert.deepEqual(got, { ...expected, status: 0 }));
  }
  const [tooDeep] = await inBrowser(page, programOf(sum(3990)), ...words, "--limit=operators=4000");
  assert.match(tooDeep.stderr, /nested too deeply for JavaScript's stack/);
});
