// The scenes that cost the most to draw without a graphics card.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  exported, finish, legend, patch, press, region, scrub, stillAt, traced, watch,
} from "./scenes.js";
import { examples, folderWith } from "./support.js";

function recordsIn(folder) {
  return readFileSync(join(folder, "run.jsonl"), "utf8").trim().split("\n").map(JSON.parse);
}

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
  await legend(page).getByText("walker ×1000").waitFor();
  await page.getByRole("img", { name: "Timelines: 1000" }).waitFor();
  await stillAt(page, 0);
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

// They follow each other in one trace, since each new page costs seconds without a graphics card.
test("approaches, postures and seating are drawn without a world", async (context) => {
  const scenes = [["clones", 5, "host"], ["postures", 20, "ada · close"], ["cafe", 30, "ann1"]];
  const lines = scenes.flatMap(([example], index) => {
    const [header, ...records] = recordsIn(traced(context, {}, [join(examples, example)]))
      .filter(({ kind, t = 0 }) => kind !== "end" && t < 40);
    const leavings = records.filter(({ kind }) => kind === "joined")
      .map(({ agent }) => ({ t: 40, kind: "left", agent }));
    const moved = [...records, ...leavings].map((each) => ({ ...each, t: each.t + 50 * index }));
    return [...(index === 0 ? [header] : []), ...moved].map((each) => `${JSON.stringify(each)}\n`);
  });
  const page = await exported(context, folderWith(context, { "run.jsonl": lines.join("") }));
  for (const [index, [, seconds, label]] of scenes.entries()) {
    await scrub(page, 50 * index + seconds);
    await page.locator(".labels .name").getByText(label, { exact: true }).waitFor();
  }
});
