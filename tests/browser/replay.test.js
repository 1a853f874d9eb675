import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import {
  exported, kitchen, legend, markup, patch, press, region, scrub, small, timeIs, traced,
} from "./scenes.js";
import { examples, open, serve } from "./support.js";

/** Lines of the kinds that the page reads, with fields that it does not expect. */
function oddLines() {
  const kinds = ["world", "action", "joined", "utterance", "print", "problem", "metric", "state",
    "auction", "seat_auction", "room_opened", "room_entered", "table_reserved", "chair_taken",
    "posture_begin", "posture", "approach_surveyed", "approach_step", "grid", "grid_cell",
    "artifact", "artifact_property", "artifact_observer", "artifact_signal",
    "grid_piece", "message", "status", "constructor", "__proto__"];
  const fields = ["fact", "action", "name", "role", "text", "value", "words", "speaker", "bids",
    "task", "winner", "room", "tables", "size", "partner", "joints", "pose", "obstacles", "width"];
  const facts = ["walk(cook,[],1)", "walk(cook,[[1,x]],-1)", "at(cook,1e999,0)", "room(1)",
    "obstacle([[0,0],[0,0],[0,0]])", "making(oven,[],x)", "queue(oven,7)", "in(a,a)", "class(a)",
    'properties(oven,[size(x),shape(1),height(-1),colour("url(x)"),of(oven)])'];
  const values = [null, -1, "(".repeat(9), "[".repeat(50), [null, [], {}], [{ name: {} }], {}];
  return [
    ...kinds.flatMap((kind) => values.map((value) =>
      ({ t: 1e3, kind, agent: "cook", ...Object.fromEntries(fields.map((key) => [key, value])) }))),
    ...facts.map((fact) => ({ t: 1e3, kind: "world", fact, holds: true })),
    { t: "soon", kind: "print", text: "the last word" },
  ].map((record) => JSON.stringify(record));
}

test("an exported page plays from disk, both ways, and keeps markup as text", async (context) => {
  const page = await exported(context, traced(context, kitchen, ["."],
    (lines) => [...lines.slice(0, -2), ...oddLines(), ...lines.slice(-2)]));
  assert.deepEqual(await page.getByRole("tab").allInnerTexts(), ["Scene"]);
  await scrub(page, 13);
  const onTheShelf = await patch(page, "cyan");
  await scrub(page, 20);
  await region(page, "Metrics").getByRole("row", { name: "pies 1" }).waitFor();
  const inHand = await patch(page, "cyan");
  assert.ok(inHand.y > onTheShelf.y + 20, "the pie has been carried toward the camera");

  await scrub(page, 8);
  await region(page, "Metrics").getByRole("row", { name: "pies 0" }).waitFor();
  await page.waitForFunction(() => document.querySelector(".machine progress")?.value === 0.5);
  await patch(page, "cyan", false);
  await press(page, "Step");
  await timeIs(page, 13);

  await press(page, "Top");
  await scrub(page, 1.5);
  await page.locator(".labels .remark").getByText(markup).waitFor();
  await region(page, "Output").getByText(`${markup} ${markup}`).waitFor();
  await scrub(page, 7);
  await page.locator(".labels .name").getByText(markup).waitFor();
  assert.equal(await page.locator("img").count(), 0);

  await context.test("records with any fields at all leave it working", async () => {
    await scrub(page, 1000);
    await region(page, "Output").getByText("the last word").waitFor();
    await patch(page, "cyan");
  });
});

test("a cut trace of the bar plays up to the cut, with its auctions", async (context) => {
  let records;
  const folder = traced(context, {}, [join(examples, "bar"), "--set=customers=20"], (lines) => {
    const count = lines.findIndex((line) => JSON.parse(line).t > 60);
    records = lines.slice(0, count).map((line) => JSON.parse(line));
    return [...lines.slice(0, count), lines[count].slice(0, 20)];
  });
  const page = await open(context, await serve(context, folder, "view", "run.jsonl"), small);
  await page.getByText("This trace was cut short").waitFor();
  await page.getByRole("combobox", { name: "Colour by" }).selectOption("group: class");

  for (const seconds of [records.at(-1).t, 40]) {
    await scrub(page, seconds);
    const past = records.filter(({ t }) => t <= seconds);
    const served = past.findLast(({ kind, name }) => kind === "metric" && name === "served").value;
    await region(page, "Metrics").getByRole("row", { name: `served ${served}` }).waitFor();
    await legend(page).getByText("physics").waitFor();
  }
  const auctions = records.filter(({ kind, t }) => kind.endsWith("auction") && t <= 40);
  const index = auctions.findLastIndex(({ kind }, each) =>
    kind === "auction" && each < auctions.length - 1);
  for (let each = auctions.length - 1; each > index; each--) await press(page, "Earlier auction");
  const { winner, bids } = auctions[index];
  await region(page, "Auctions").getByRole("rowheader", { name: `${winner} ✓` }).waitFor();
  assert.equal(await region(page, "Auctions").getByRole("rowheader").count(), bids.length);
});
