// Each lesson, taken from docs/tutorial.md, has the files that its commands need.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "./modules.js";

const { lessonsIn } = await load("tutorial");

const fence = (language, ...lines) => ["```" + language, ...lines, "```"].join("\n");

test("a lesson starts with what its first command needs, from any earlier step", () => {
  const [first, second, last] = lessonsIn([
    "# Tutorial", "", "Welcome.", "", "## 1. One",
    fence("asl", "// a.asl", "a."), fence("asl", "// shop/b.asl", "b."),
    fence("console", "$ conatus run a.asl --seed 1", "[a] hi"),
    fence("asl", "// a.asl, continued", "more."), fence("console", "$ conatus run a.asl"),
    "## 2. Two", "<!-- file: shop/c.csv -->", fence("csv", "x,y"),
    "<!-- not run: it installs -->", fence("sh", "conatus run a.asl"),
    fence("sh", "conatus run shop \\", "  --view --paused"),
    "## Where next", "Read on.",
  ].join("\n"));
  assert.deepEqual(first.project, {
    name: "One", lesson: "one", options: "--seed 1",
    files: [{ path: "a.asl", text: "// a.asl\na.\n" }],
  });
  assert.deepEqual([...first.blocks.values()].map(({ isGiven }) => isGiven),
    [true, true, undefined, false, undefined]);
  assert.deepEqual(second.project.files.map(({ path }) => path), ["shop/c.csv", "shop/b.asl"]);
  assert.equal(second.project.options, "shop");
  assert.deepEqual(last.project.files, second.project.files);
});

test("a lesson with no run command runs what its first command is about", () => {
  const shop = [fence("asl", "// shop/a.asl", "a."), fence("mas2j", "// shop/shop.mas2j", "MAS")];
  const optionsFor = (command) =>
    lessonsIn(["## 1. One", ...shop, fence("sh", command)].join("\n"))[0].project.options;
  assert.equal(optionsFor("conatus sweep shop --vary a=1,2 --out a.csv"),
    "shop --clock virtual --seed 1");
  assert.equal(optionsFor("conatus check shop/a.asl --strict"), "shop/a.asl");
});

test("every file and command of the tutorial is in a lesson", () => {
  const page = readFileSync(new URL("../../docs/tutorial.md", import.meta.url), "utf8");
  const steps = page.slice(page.indexOf("\n## "));
  const lessons = lessonsIn(page);
  const blocks = lessons.flatMap((lesson) => [...lesson.blocks.values()]);
  const count = (pattern) => steps.match(pattern)?.length ?? 0;
  assert.equal(blocks.length, count(/^```\w/gm) - count(/^<!-- not run/gm));
  assert.equal(new Set(lessons.map(({ id }) => id)).size, count(/^## /gm));
  for (const { blocks: own, project, title } of lessons) {
    const paths = project.files.map(({ path }) => path);
    for (const { path } of own.values()) assert.ok(!path || paths.includes(path), title);
  }
});
