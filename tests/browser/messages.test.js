// The sequence diagram, live and in a replay.
import assert from "node:assert/strict";
import { test } from "node:test";
import { exported, finish, markup, press, region, scrub, stillAt, watch } from "./scenes.js";
import { conatus, folderWith } from "./support.js";

const post = {
  "post.mas2j": "MAS post { agents: ann; bob; cy; }",
  "ann.asl": `!g. +!g <- .wait(1000); .send(bob, tell, word("${markup}")).`,
  "bob.asl": "+word(_) <- .wait(1000); .send(cy, achieve, pass).",
  "cy.asl": "+!pass <- .wait(1000); .send(ann, tell, done); .send(cy, tell, noted).",
};
const all = [
  `ann→bob tell word("${markup}")`, "bob→cy achieve pass", "cy→ann tell done", "cy→cy tell noted",
];

const diagram = (page) => region(page, "Sequence diagram");

/** Reads the picture: the names above the two ends of each arrow, and its words. */
async function arrows(page, count) {
  await page.waitForFunction((count) =>
    document.querySelectorAll(".diagram [role=listitem]").length === count, count);
  return diagram(page).evaluate((root) => {
    const nameAbove = (x) => [...root.querySelectorAll("header button")].find((button) => {
      const { left, right } = button.getBoundingClientRect();
      return Math.abs((left + right) / 2 - x) < 2;
    })?.textContent;
    return [...root.querySelectorAll("[role=listitem]")].map((row) => {
      const arrow = row.querySelector("i");
      const { left, right } = arrow.getBoundingClientRect();
      const ends = [nameAbove(left), nameAbove(right) ?? nameAbove(left)];
      if (getComputedStyle(arrow, "::after").borderRightWidth === "9px") ends.reverse();
      return `${ends.join("→")} ${row.querySelector("p").textContent}`;
    });
  });
}

test("a system with no world opens on its messages, which follow the run", async (context) => {
  const page = await watch(context, post, ".", "--paused");
  await finish(page);
  assert.deepEqual(await arrows(page, 4), all);
  assert.equal(await page.locator("img").count(), 0);
  await page.getByRole("slider", { name: "Position" }).fill("1.5");
  await stillAt(page, 1.5);
  assert.deepEqual(await arrows(page, 1), all.slice(0, 1));
  await finish(page);
  await page.reload();
  await page.setViewportSize({ width: 390, height: 700 });
  assert.deepEqual(await arrows(page, 4), all);
  await press(page, "bob");
  await region(page, "Beliefs").getByText("word(").waitFor();
});

test("a replay has the diagram too", async (context) => {
  const folder = folderWith(context, post);
  conatus(folder, "run", ".", "--clock=virtual", "--trace=run.jsonl");
  const page = await exported(context, folder);
  await scrub(page, 3);
  assert.deepEqual(await arrows(page, 4), all);
  await scrub(page, 2.5);
  assert.deepEqual(await arrows(page, 2), all.slice(0, 2));
});

test("a system with a picture shows its latest messages on request", async (context) => {
  const page = await watch(context, {
    "a.asl": `!g. +!g <- grid.create(2, 2); grid.move_to_free;
                         for (.range(N, 1, 600)) { .send(a, signal, n(N)) }.`,
  }, "a.asl");
  await page.getByText("The run has ended.").waitFor();
  await page.getByRole("img", { name: "A grid of 2 by 2" }).waitFor();
  await page.getByRole("checkbox", { name: "Messages" }).check();
  const shown = await arrows(page, 500);
  assert.deepEqual([shown[0], shown.at(-1)], ["a→a signal n(101)", "a→a signal n(600)"]);
  await diagram(page).getByText("These are messages 101 to 600.").waitFor();
});

test("a diagram of many agents can be read wherever it is scrolled to", async (context) => {
  const name = "a_worker_with_a_long_name";
  const page = await watch(context, {
    "m.mas2j": `MAS m { agents: boss; ${name} worker.asl #12; }`,
    "boss.asl": "!g. +!g <- .broadcast(tell, hello).",
    "worker.asl": "",
  }, ".");
  await page.setViewportSize({ width: 390, height: 700 });
  await diagram(page).getByRole("listitem").nth(11).waitFor();
  for (const left of [0, 900, 9000]) {
    const seen = await diagram(page).locator(".scroller").evaluate((scroller, left) => {
      scroller.scrollLeft = left;
      const words = [...scroller.querySelectorAll("p span")].at(-1);
      const box = words.getBoundingClientRect();
      return {
        parties: getComputedStyle(words, "::before").content,
        isInSight: box.left >= 0 && box.right <= innerWidth,
        cutNames: [...scroller.querySelectorAll("button")]
          .filter((each) => each.scrollWidth > each.clientWidth).length,
      };
    }, left);
    assert.deepEqual(seen, { parties: `"boss → ${name}12"`, isInSight: true, cutNames: 0 });
  }
});

test("messages that are being read stay until the reader follows again", async (context) => {
  const page = await watch(context, {
    "a.asl": `!g(0). +!g(Sent) <- for (.range(N, 1, 300)) { .send(a, signal, n(Sent + N)) };
                                  .wait(1000); if (Sent < 600) { !g(Sent + 300) }.`,
  }, "a.asl", "--paused");
  await page.getByLabel("Speed").selectOption("fastest");
  await page.getByRole("tab", { name: "Minds" }).click();
  await page.getByLabel("Break on event").fill("+!g(300)");
  await page.keyboard.press("Enter");
  await region(page, "Breakpoints").getByText("+!g(300)").waitFor();
  await press(page, "Play");
  await stillAt(page, 1);
  await page.getByRole("tab", { name: "Scene" }).click();
  await arrows(page, 300);
  const read = diagram(page).getByText("n(7)", { exact: true });
  await read.scrollIntoViewIfNeeded();
  await diagram(page).getByRole("button", { name: "Follow" }).waitFor();
  const place = await read.boundingBox();
  await finish(page);
  // Longer than the diagram waits between updates.
  await page.waitForTimeout(600);
  assert.deepEqual(await read.boundingBox(), place);
  await diagram(page).getByRole("button", { name: "Follow" }).click();
  await diagram(page).getByText("These are messages 401 to 900.").waitFor();
  const { y } = await diagram(page).getByText("n(900)").boundingBox();
  assert.ok(y > 0 && y < page.viewportSize().height);
});
