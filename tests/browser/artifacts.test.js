// The board of artifacts, live and in a replay.
import assert from "node:assert/strict";
import { test } from "node:test";
import { exported, finish, markup, region, scrub, traced, watch } from "./scenes.js";

// The clock ticks each second until 3.5 s, when Bob looks away. A second one lasts from 2 s to 4 s.
const hall = {
  "hall.jcm": `mas hall {
    agent ann { focus: clock }
    agent bob { focus: clock }
    workspace hall { artifact clock: cartago.tools.Clock }
  }`,
  "ann.asl": `!g.
    +!g <- setFrequency(1); start; .wait(2000);
           makeArtifact("${markup.replaceAll("/", "")}", "cartago.tools.Clock", [], Id);
           .wait(2000); disposeArtifact(Id); .wait(100000).`,
  "bob.asl": "!g. +!g <- .wait(3500); stop; lookupArtifact(clock, Id); stopFocus(Id).",
};

const cards = (page) => region(page, "Artifacts").getByRole("article");
const shows = (page, words) => cards(page).getByText(words, { exact: true }).waitFor();
const observers = (page) => cards(page).getByRole("button").allTextContents();

test("a replay shows properties and observers, forwards and back", async (context) => {
  const page = await exported(context, traced(context, hall, ["."]));
  await scrub(page, 4.5);
  await shows(page, "nticks(4000)");
  assert.deepEqual([await cards(page).count(), await observers(page)], [1, ["ann"]]);
  await scrub(page, 2.5);
  await shows(page, "nticks(3000)");
  await shows(page, markup.replaceAll("/", ""));
  assert.deepEqual(await observers(page), ["ann", "bob"]);
});

test("a page that is opened late shows what is there, and leads to a mind", async (context) => {
  const page = await watch(context, hall, ".");
  await finish(page);
  await page.reload();
  await shows(page, "nticks(4000)");
  assert.deepEqual([await cards(page).count(), await observers(page)], [1, ["ann"]]);
  await cards(page).getByRole("button").click();
  await page.getByRole("tabpanel", { name: "Minds" }).getByText("nticks(4000)").first().waitFor();
});
