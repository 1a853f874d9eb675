// Every step of the tutorial and every example, in the playground.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { conatus, examples, folderWith, program } from "../browser/support.js";
import { load } from "./modules.js";
import {
  checker, desktop, dialog, openExample, output, press, printed, run, shows, viewer, visit,
} from "./support.js";

const docs = new URL("../../docs/", import.meta.url);
const tutorial = readFileSync(new URL("tutorial.md", docs), "utf8");
const steps = tutorial.split(/^## /m).slice(1);

/** In the manual, `...` stands for any text. */
const patternOf = (shown) =>
  new RegExp(`^${shown.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replace(/(\\\.){3}\n?/g, "[^]*")}$`);

/** One run gives nearly the mean that the sweep shows. */
async function tryEachSetting(page, caption, shown) {
  const conditions = [...shown.matchAll(/^(\w+=.*)\n +(\w+) +([\d.]+)/gm)];
  assert.equal(await caption.locator("~ p button").count(), conditions.length);
  for (const [, settings, metric, mean] of conditions) {
    await press(caption.locator("~ p"), `▶ ${settings}`);
    const [, value] = new RegExp(`metric ${metric} = (.*)`).exec(await printed(page));
    assert.ok(Math.abs(value / mean - 1) < 0.05, `${settings} gave ${value}`);
  }
  assert.match(await run(page), /^metric /m);
}

async function tryCommand(page, caption, shown) {
  const line = await caption.locator("code").innerText();
  if (line.startsWith("$ conatus sweep")) return tryEachSetting(page, caption, shown);
  await caption.getByRole("button").click();
  if (line.startsWith("$ conatus repl")) {
    const [, query, answer] = /^\w+> (.*)\n(.*)/.exec(shown);
    await viewer(page).getByRole("region", { name: "Beliefs" }).locator(".row").first().waitFor();
    await viewer(page).getByLabel("Query or goal").fill(query);
    await page.keyboard.press("Enter");
    await viewer(page).getByText(answer).waitFor();
    const [question, lesson] = await Promise.all(
      [caption.locator("+ pre"), page.getByRole("article")].map((each) => each.boundingBox()));
    assert.ok(question.y > lesson.y && question.y + question.height < lesson.y + lesson.height);
  } else if (line.includes("--view")) {
    await viewer(page).getByLabel("Speed").selectOption("fastest");
    await press(viewer(page), "Play");
    await viewer(page).getByText("The run has ended.").waitFor();
    await output(page).getByText("served after").waitFor();
  } else {
    assert.match(await printed(page), patternOf(shown), line);
  }
}

test("each step of the tutorial prints what its page shows", async (context) => {
  const page = await visit(context);
  const guide = page.getByRole("region", { name: "Tutorial" });
  for (const step of steps) {
    const title = step.split("\n")[0];
    await context.test(title, async () => {
      await guide.getByLabel("Step", { exact: true }).selectOption({ label: title });
      await guide.getByRole("heading", { name: title }).waitFor();
      const outputs = [...step.matchAll(/^```(console|sh)\n([^]*?)^```/gm)]
        .flatMap(([, kind, text]) => (kind === "sh" ? [""] : text.split(/^\$ .*\n/m).slice(1)));
      for (const caption of await guide.locator("figcaption").all()) {
        if ((await caption.innerText()).startsWith("$"))
          await tryCommand(page, caption, outputs.shift());
        else await caption.getByRole("button").click();
      }
      assert.deepEqual(outputs, []);
    });
  }
  await guide.getByRole("link", { name: "actions.md" }).click();
  await dialog(page).getByRole("heading", { name: /^\.send\(/ }).waitFor();
});

test("the manual runs its examples, and keeps the reader's place", async (context) => {
  const page = await visit(context);
  await press(page, "conatus doc .print");
  assert.match(await printed(page), /Prints its arguments/);
  await press(page, "Manual");
  await dialog(page).getByRole("link", { name: "built-in actions" }).first().click();
  const example = dialog(page).getByRole("figure").filter({ hasText: ".length([a, b, c], N)" });
  await press(example, "▶ Try it");
  await shows(page, "// prints: 3");
  assert.equal(await printed(page), "[bob] 3\n");
  await press(page, "Manual");
  const { y } = await example.boundingBox();
  assert.ok(y > 0 && y < desktop.height, `it is at ${y}`);
  await press(page, "‹ Back");
  await dialog(page).getByRole("heading", { name: "The language" }).waitFor();
  await page.reload();
  await shows(page, "// prints: 3");
});

test("each example that the manual offers to run prints what it shows", async (context) => {
  const { snippetProject, snippetsIn } = await load("snippets");
  const snippets = readdirSync(docs).filter((name) => name.endsWith(".md"))
    .flatMap((name) => snippetsIn(readFileSync(new URL(name, docs), "utf8")));
  assert.ok(snippets.length > 200);
  for (const snippet of snippets) {
    const { files: [{ path, text }], options } = snippetProject(snippet);
    const shown = [...snippet.matchAll(/^\/\/ prints: (.*\n?)/gm)].map(([, line]) => line);
    const folder = folderWith(context, { [path]: text });
    const lines = conatus(folder, "run", path, ...options.split(" "));
    assert.equal(lines.replace(/^\[bob\] /gm, ""), `${shown.join("").trimEnd()}\n`, text);
  }
});

// The populations are smaller than usual, to save time.
const EXAMPLES = {
  auction: "", bar: "", cafe: "", clinic: "", clones: "", courier: "", evening: "", hello: "",
  kitchen: "", postures: "", ward: "",
  epidemic: "--set people=500", flock: "--set boids=100 --set ticks=10",
  schelling: "--set residents=400",
};

test("each example prints what it does on the command line", async (context) => {
  const page = await visit(context);
  await press(page, "Examples");
  assert.deepEqual((await dialog(page).locator("b").allInnerTexts()).sort(),
    Object.keys(EXAMPLES).sort());
  await press(page, "Close");
  for (const [name, flags] of Object.entries(EXAMPLES)) {
    await context.test(name, async () => {
      await page.goto(page.url().replace(/#.*/, `#example/${name}`));
      await page.getByRole("tab", { name: `${name}.mas2j` }).waitFor();
      await checker(page).getByText("finds no mistakes").waitFor();
      const options = `${await page.getByLabel("Options").inputValue()} --seed 1 ${flags}`.trim();
      await page.getByLabel("Options").fill(options);
      await run(page);
      const native =
        spawnSync(program, ["run", ...options.split(" ")], { cwd: examples, encoding: "utf8" });
      for (const stream of ["stdout", "stderr"]) {
        const pieces = await output(page).locator(`.${stream}`).allTextContents();
        assert.equal(pieces.join(""), native[stream]);
      }
    });
  }
});

test("the bar opens in 3D, and a waiter can be picked", async (context) => {
  const page = await visit(context);
  await openExample(page, "bar");
  await viewer(page).getByRole("list", { name: "Legend" }).getByText("waiter ×10").waitFor();
  const canvas = viewer(page).locator(".stage canvas").first();
  await page.frames()[1].waitForFunction((each) => {
    const context = each.getContext("webgl2");
    return context.getParameter(context.CURRENT_PROGRAM) !== null;
  }, await canvas.elementHandle());
  await viewer(page).getByRole("img", { name: /^Timelines/ })
    .click({ position: { x: 9, y: 7 }, force: true });
  await viewer(page).getByRole("region", { name: "Intentions" }).locator(".frame").first()
    .waitFor();
});
