import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { kitchen, legend, markup, patch, press, region, timeIs } from "./scenes.js";
import { build, examples, folderWith, open, serve } from "./support.js";

const small = { width: 800, height: 520 };

async function watch(context, files, ...words) {
  const address = await serve(context, folderWith(context, files), "run", ...words,
    "--clock=virtual", "--seed=1", "--view");
  return open(context, address, small);
}

async function finish(page) {
  await page.getByLabel("Speed").selectOption("fastest");
  await press(page, "Play");
  await page.getByText("The run has ended.").waitFor();
}

test("a live world is drawn, stepped, changed and played", async (context) => {
  const page = await watch(context, kitchen, ".", "--paused");
  await press(page, "Step");
  await timeIs(page, 0.5);
  await legend(page).getByText("staff ×2").waitFor();
  await patch(page, "magenta");
  await page.getByLabel("Colour by").selectOption("role");
  await legend(page).getByText("helper").waitFor();
  await page.locator(".labels .name").getByText(markup).waitFor();

  await press(page, "Step");
  await timeIs(page, 1);
  await page.locator(".labels .shout").getByText("Hot!").waitFor();
  await page.locator(".labels .remark").getByText(markup).waitFor();
  await region(page, "Output").getByText(`${markup} ${markup}`).waitFor();
  assert.equal(await page.locator("img").count(), 0);

  await page.getByRole("slider", { name: "heat" }).fill("0.75");
  await page.getByLabel("Speed").selectOption("0.25");
  await press(page, "Play");
  await region(page, "Output").getByText("heat is 0.75").waitFor();
  await press(page, "Pause");
  await finish(page);
  await region(page, "Metrics").getByRole("row", { name: "pies 1" }).waitFor();
  await patch(page, "cyan");

  // A figure stands just below its name.
  const name = await page.locator(".labels .name").getByText("helper").boundingBox();
  await page.mouse.click(name.x + name.width / 2, name.y + name.height + 25);
  await page.getByRole("tab", { name: "Minds", selected: true }).waitFor();
  await region(page, "Beliefs").getByText("bake(").waitFor();
});

test("a grid shows its cells and pieces", async (context) => {
  const page = await watch(context, {}, join(examples, "cleaning"), "--paused",
    "--plugin", join(build, "lib/libgrid.so"));
  await press(page, "Step");
  await page.getByRole("img", { name: "A grid of 6 by 4" }).waitFor();
  await legend(page).getByText("dirt ×7").waitFor();
  await legend(page).getByText("robot ×2").waitFor();
  await page.getByRole("img", { name: "Timelines: 2" }).waitFor();
  await finish(page);
  await legend(page).getByText("dirt").waitFor({ state: "detached" });
});

test("a project with nothing to draw shows what it prints, and its problems", async (context) => {
  const page = await watch(context, { "a.asl": "!go. +!go <- .print(hello); !lost." }, "a.asl");
  await page.getByText("There is nothing to draw").waitFor();
  await region(page, "Output").getByText("hello").waitFor();
  await region(page, "Problems").getByText("lost").waitFor();
});

// So much is traced that a page which comes at the end is given only what still holds.
test("1,000 agents can be watched and picked, by a page that comes late", async (context) => {
  const files = {
    "crowd.mas2j": 'MAS crowd { environment: world("crowd.toml") agents: walker #1000; }',
    "crowd.toml": `version = 1
      objects = [{ class = "walker", count = 1000, over = [[0, 0], [40, 25]], columns = 40 }]
      classes.walker = { is = "actor", perceives = [], properties = { colour = "magenta" } }`,
    "walker.asl": `!walk.
      +!walk : .my_name(Me) & world.position(Me, [X, Y]) & world.property(Me, number, Number)
         <- +number(Number); go([X, Y + 1]); conatus.trace(note(text("${"x".repeat(5000)}")));
            if (Number > 990) { .wait(500); leave } else { go([X, Y]) }.`,
  };
  const page = await watch(context, files, ".", "--paused");
  await press(page, "Step");
  await timeIs(page, 1);
  await legend(page).getByText("walker ×1000").waitFor();
  await page.getByRole("img", { name: "Timelines: 1000" }).waitFor();
  assert.ok(await page.locator(".scene *").count() < 300);
  await finish(page);

  await page.getByLabel("Find an agent").first().fill("walker777");
  await page.getByRole("img", { name: "Timelines: 1", exact: true })
    .click({ position: { x: 9, y: 7 } });
  await page.getByRole("tab", { name: "Minds", selected: true }).waitFor();
  await region(page, "Beliefs").getByText("number(777)").waitFor();

  await page.getByRole("tab", { name: "Scene" }).click();
  await page.reload();
  await legend(page).getByText("walker ×990").waitFor();
  await patch(page, "magenta");
});
