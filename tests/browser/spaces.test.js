import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  exported, legend, markup, patch, press, region, scrub, traced, watch,
} from "./scenes.js";
import { conatus, examples, folderWith, open } from "./support.js";

const picture = (page, name) => page.getByRole("img", { name }).waitFor();

async function spotOf(page, colour) {
  const { x, y } = await patch(page, colour);
  const corner = await page.locator(".scene canvas:visible").first().boundingBox();
  return [corner.x + x, corner.y + y];
}

const ants = {
  "ants.mas2j": "MAS ants { agents: nest; ant #9; }",
  "nest.asl": `!g. +!g <- grid.create(5, 4, [hexagonal, capacity(1)]); grid.layer(food, 0);
    plane.create(8, 8); network.create(ring(2)); ticks.start(3).
    +tick(N) <- grid.add(food, 2, 0, 0); conatus.series(${JSON.stringify(markup)}, 7 * N).`,
  "ant.asl": `+setup <- grid.move_to_free; plane.move_to(math.random(8), math.random(8));
    network.join; space.publish(coat, gray); space.publish(weight, math.random).
    +tick(1) : .my_name(ant4) <- +queen; space.publish(coat, magenta);
                                 space.publish(name, ${JSON.stringify(markup)}).
    +tick(3) : .my_name(ant4) <- .kill_agent(ant4).`,
};

test("each space is replayed, forwards and back", async (context) => {
  const page = await exported(context, traced(context, ants, ["."]));
  await scrub(page, 2);
  await picture(page, "A hexagonal grid of 5 by 4, with 9 agents");
  await legend(page).getByText("gray ×8").waitFor();
  await legend(page).getByText("food 0").waitFor();
  await region(page, "Series").getByText("14 at 2 s").waitFor();
  await page.mouse.move(...await spotOf(page, "magenta"));
  await page.getByRole("tooltip").getByText("ant4").waitFor();
  await page.getByRole("tooltip").getByText("name: <").waitFor();
  assert.equal(await page.locator("img").count(), 0);

  await page.getByLabel("Space", { exact: true }).selectOption("network");
  await picture(page, "A network of 9 links, with 9 agents");
  await scrub(page, 3);
  await picture(page, "A network of 7 links, with 8 agents");
  await patch(page, "magenta", false);
  await page.getByLabel("Space", { exact: true }).selectOption("plane");
  await scrub(page, 0);
  await picture(page, "A plane of 8 by 8, with 9 agents");
  await legend(page).getByText("gray ×9").waitFor();
  await page.getByLabel("Colour by").locator("visible=true").selectOption("weight");
  await legend(page).getByText("gray").waitFor({ state: "detached" });
  assert.equal(await legend(page).getByRole("listitem").count(), 5);
});

test("a user's own record named series is no point of a chart", async (context) => {
  const files = {
    "a.asl": `!g. +!g <- conatus.trace(series(foo(1))); conatus.trace(series(name(n), value(x)));
                        conatus.series(level, 3); .wait(1000).`,
  };
  const hasOneChart = async (page) => {
    await region(page, "Series").getByText("3 at 0 s").waitFor();
    assert.equal(await region(page, "Series").locator("figure").count(), 1);
  };
  await hasOneChart(await exported(context, traced(context, files, ["a.asl"])));
  const page = await watch(context, files, "a.asl");
  await page.getByText("The run has ended.").waitFor();
  await hasOneChart(page);
  await page.reload();
  await hasOneChart(page);
});

test("a click opens that agent's mind", async (context) => {
  const page = await watch(context, ants, ".", "--paused");
  await press(page, "Step");
  await picture(page, "with 9 agents");
  await press(page, "Step");
  await page.mouse.click(...await spotOf(page, "magenta"));
  await page.getByRole("tab", { name: "Minds", selected: true }).waitFor();
  await region(page, "Beliefs").getByText("queen").waitFor();
});

test("thirty thousand agents are drawn, also on a page that comes late", async (context) => {
  const page = await watch(context, {}, join(examples, "schelling"), "--set=residents=30000");
  await picture(page, "A grid of 194 by 194, with 30000 agents");
  await page.getByLabel("Speed").selectOption("fastest");
  await page.getByText("The run has ended.").waitFor();
  await page.reload();
  await picture(page, "A grid of 194 by 194, with 30000 agents");
  await region(page, "Series").getByText(/^0 at \d+ s$/).waitFor();
});

test("a sweep's series have a band for each condition", async (context) => {
  const folder = folderWith(context);
  conatus(folder, "sweep", join(examples, "epidemic"), "--set=people=200", "--seeds=1:4",
    "--vary=spread=0.1,0.3", "--out=runs.csv");
  conatus(folder, "view", "runs.series.csv", "--export=page.html");
  const page = await open(context, pathToFileURL(join(folder, "page.html")).href);
  const chart = page.getByRole("img", { name: "infected over time" });
  await chart.hover();
  assert.equal(await chart.locator("polygon").count(), 2);
  await page.getByText(/^spread=0.3: \S+ ± \S+ \(4 runs\)$/).waitFor();
});
