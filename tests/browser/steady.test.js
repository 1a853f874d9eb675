// A page that is left open: what it says of an end, how it stays paused, and its lists.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { finish, press, region, small, stillAt, watch } from "./scenes.js";
import { folderWith, open, openTab, serve, stop } from "./support.js";

const ticker = "!tick(0). +!tick(N) <- .wait(1000); !tick(N + 1).";

const colourOf = (locator) => locator.evaluate((each) => getComputedStyle(each).color);

async function enter(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.keyboard.press("Enter");
}

test("a reload and an end by Ctrl-C are not shown as problems", async (context) => {
  const folder = folderWith(context, { "a.asl": ticker });
  const address = await serve(context, folder, "run", "a.asl", "--view", "--watch");
  const page = await open(context, address, small);
  await page.getByRole("button", { name: "Pause" }).waitFor();
  writeFileSync(join(folder, "a.asl"), ticker.replace("1000", "900"));
  await region(page, "Output").getByText("note: reloaded 1 agent").waitFor();
  assert.ok(await region(page, "Problems").isHidden());
  await stop(address);
  assert.equal(await colourOf(page.getByText("The run has ended.")),
    await colourOf(page.getByRole("heading", { name: "Output" })));
});

test("every page hears of an end by Ctrl-C, even one that was not listening", async (context) => {
  const folder = folderWith(context, { "a.asl": ticker });
  const address = await serve(context, folder, "run", "a.asl", "--view");
  const pages = [await open(context, address, small)];
  for (let more = 0; more < 2; more++)
    pages.push(await openTab(context, pages[0].context(), address));
  const [, other, cutOff] = pages;
  for (const page of pages) await page.getByRole("button", { name: "Pause" }).waitFor();
  await cutOff.route("**/events*", (route) => route.abort());
  await cutOff.getByText("The connection to conatus is lost.").waitFor();
  await stop(address);
  for (const page of [other, cutOff]) await page.getByText("The run has ended.").waitFor();
});

test("a problem's mark stays under the place that it marks", async (context) => {
  const page = await watch(context,
    { "a.asl": "!g. +!g <- .wait(1); .wait(2); .wait(3); .wait(4); .wait(5); !lost." }, "a.asl");
  const excerpt = region(page, "Problems").locator("pre");
  const [word, mark] = await excerpt.evaluate(({ firstChild }) => ["lost", "^"].map((part) => {
    const range = new Range();
    range.setStart(firstChild, firstChild.data.indexOf(part));
    range.setEnd(firstChild, firstChild.data.indexOf(part) + 1);
    return range.getBoundingClientRect().toJSON();
  }));
  assert.ok(Math.abs(word.x - mark.x) < 1 && mark.y > word.y && mark.y < word.y + 20);
});

test("a press that was aimed at Pause never plays", async (context) => {
  const page = await watch(context, { "a.asl": ticker }, "a.asl");
  const commands = [];
  page.on("request", (request) => commands.push(request.postDataJSON()?.command));
  const toggle = page.locator(".toggle");
  await toggle.getByText("Pause").hover();
  await page.mouse.down();
  // Meanwhile the run stops, as it would at a breakpoint.
  await page.evaluate(() => [...document.querySelectorAll("button")]
    .find(({ textContent }) => textContent === "Step").click());
  await toggle.getByText("Play").waitFor();
  await page.mouse.up();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await press(page, "Play");
  await toggle.getByText("Pause").waitFor();
  assert.deepEqual(commands.filter(Boolean), ["step", "pause", "pause", "play"]);
});

test("lists follow the run while they are open, and stay unfolded", async (context) => {
  const page = await watch(context, {
    "boss.asl": `long([${"item, ".repeat(200)}end]). !hire(1).
      +!hire(N) <- .wait(1000); .concat(temp, N, Name); .create_agent(Name, "temp.asl");
                   +hired(N); conatus.series(Name, N); if (N < 3) { !hire(N + 1) }.`,
    "temp.asl": "!g. +!g <- .send(boss, signal, hello).",
  }, "boss.asl", "--paused");
  await page.getByRole("tab", { name: "Minds" }).click();
  const long = region(page, "Beliefs").locator("code", { hasText: "long(" });
  await long.click();
  const { height } = await long.boundingBox();
  await press(page, "Play");
  await page.getByLabel("Partner").click();
  await page.locator("select:open option[value=temp3]").waitFor({ state: "attached" });
  await page.keyboard.press("Escape");
  await region(page, "Beliefs").getByText("hired(3)").waitFor();
  assert.equal((await long.boundingBox()).height, height);

  await context.test("also when the run goes back to before the agent that is shown", async () => {
    await enter(page, "Break on event", "+!never");
    await press(page, "temp3");
    await page.getByRole("slider", { name: "Position" }).fill("1.5");
    await page.getByText("has yet to be created").waitFor();
    await press(page, "Remove +!never");
    await region(page, "Breakpoints").getByText("None").waitFor();
  });

  await context.test("and a series that has yet to begin has no chart", async () => {
    const charts = region(page, "Series").locator("figure");
    await page.getByRole("tab", { name: "Scene" }).click();
    await finish(page);
    await charts.nth(2).waitFor();
    await page.getByRole("slider", { name: "Position" }).fill("1.5");
    await stillAt(page, 1.5);
    await charts.nth(1).waitFor({ state: "detached" });
    assert.match(await charts.innerText(), /^temp1/);
  });
});
