// The output, the clock and the connection of a live page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { press, region, small, watch } from "./scenes.js";
import { browser, examples, folderWith, open, openTab, serve } from "./support.js";

const lines = (page) => region(page, "Output").getByRole("log");

for (const name of ["hello", "auction"]) {
  test(`all of ${name} shows on the real clock`, async (context) => {
    const project = join(examples, name);
    const page = await open(context, await serve(context, project, "run", ".", "--view"), small);
    await page.getByText("The run has ended.").waitFor();
    const expected = readFileSync(join(project, "expected.out"), "utf8")
      .trim().split("\n").map((line) => line.replace(/^\[(\w+)\]/, "$1"));
    await lines(page).getByText(expected.at(-1)).waitFor();
    assert.deepEqual((await lines(page).locator("div").allInnerTexts()).sort(), expected.sort());
    assert.ok(parseFloat(await page.getByRole("timer").innerText()) >= 0);
    assert.ok(await region(page, "Problems").isHidden());
  });
}

test("the output follows new lines, unless the reader has scrolled up", async (context) => {
  const page = await watch(context, { "a.asl": `!say(0).
    +!say(N) <- for (.range(I, 1, 150)) { .print("line ", N, ".", I, ";") };
                if (N == 1) { !!lost; conatus.metric(odd, 1); conatus.metric(odd, 1 / 0) };
                .wait(1000); !say(N + 1).` }, "a.asl", "--paused");
  const endsWith = (words) => page.waitForFunction((words) => {
    const log = document.querySelector(".output [role=log]");
    return log.lastChild?.textContent.endsWith(words) &&
      log.scrollTop + log.clientHeight >= log.scrollHeight - 2;
  }, words);
  await press(page, "Step");
  await endsWith("0.150;");
  // The problems and the metrics take some of its room.
  await press(page, "Step");
  await region(page, "Problems").getByText("lost").waitFor();
  await region(page, "Metrics").getByRole("row", { name: "odd Infinity" }).waitFor();
  await endsWith("1.150;");
  await page.getByRole("tab", { name: "Minds" }).click();
  await press(page, "Step");
  await page.getByRole("timer").getByText("2.00 s").waitFor();
  await page.getByRole("tab", { name: "Scene" }).click();
  await endsWith("2.150;");

  const read = lines(page).getByText("line 1.120;");
  await read.scrollIntoViewIfNeeded();
  await page.getByRole("button", { name: "Follow", exact: true }).waitFor();
  const place = await read.boundingBox();
  await press(page, "Step");
  await lines(page).getByText("line 3.150;").waitFor();
  assert.deepEqual(await read.boundingBox(), place);
  await press(page, "Follow");
  await press(page, "Step");
  await endsWith("4.150;");
  assert.equal(await lines(page).locator(".after-gap").count(), 1);
});

test("more tabs than a browser has connections all follow and steer a run", async (context) => {
  const folder = folderWith(context, { "a.asl": "!go. +!go <- .print(1); .wait(9); .print(2)." });
  const address = await serve(context, folder, "run", "a.asl", "--view", "--paused");
  const tabs = await browser(context, small);
  const pages = [];
  while (pages.length < 9) pages.push(await openTab(context, tabs, address));
  await pages.shift().close();
  await press(pages.at(-1), "Play");
  for (const page of pages) {
    await lines(page).getByText("a 2").waitFor();
    assert.deepEqual(await lines(page).locator("div").allInnerTexts(), ["a 1", "a 2"]);
  }
});
