// Every step of the tutorial and every example, in the playground.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { examples, program } from "../browser/support.js";
import {
  checker, dialog, openExample, output, press, printed, run, viewer, visit,
} from "./support.js";

const tutorial = readFileSync(new URL("../../docs/tutorial.md", import.meta.url), "utf8");
const steps = tutorial.split(/^## /m).slice(1);

/** In the manual, `...` stands for any text. */
const patternOf = (shown) =>
  new RegExp(`^${shown.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replace(/(\\\.){3}\n?/g, "[^]*")}$`);

async function tryCommand(page, caption, shown) {
  const line = await caption.locator("code").innerText();
  if (line.startsWith("$ conatus sweep"))
    return caption.locator("~ p").getByText("needs conatus on your computer").waitFor();
  await caption.getByRole("button").click();
  if (line.startsWith("$ conatus repl")) {
    const [, query, answer] = /^\w+> (.*)\n(.*)/.exec(shown);
    await viewer(page).getByRole("region", { name: "Beliefs" }).locator(".row").first().waitFor();
    await viewer(page).getByLabel("Query or goal").fill(query);
    await page.keyboard.press("Enter");
    await viewer(page).getByText(answer).waitFor();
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
