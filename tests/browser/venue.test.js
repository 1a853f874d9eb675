// The scene of a world with walls, doors, avoidance and jobs.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  exported, finish, markup, patch, press, region, scrub, traced, watch,
} from "./scenes.js";
import { folderWith } from "./support.js";

// Ann is by the stand and Bob is a room away. Two repairs come at about 1 s, and they lift the
// first from 12 s to 32 s. The keeper sweeps until 10 s, locks the store, and adds a crate. It
// moves that at 15 s, and removes it at 20 s. Nothing else is magenta.
const shop = {
  "shop.mas2j": `MAS shop {
    environment: world("shop.toml")
    agents: ann "conatus/worker.asl"; bob "conatus/worker.asl"; keeper;
  }`,
  "shop.toml": `version = 2
    rooms = [{ name = "front", box = [[0, 0], [8, 5]], walls = true },
             { name = "back", box = [[8, 0], [13, 5]], walls = true },
             { name = "store", box = [[0, 5], [4, 8]], walls = true }]
    objects = [{ class = "door", name = "inner", at = [8, 2.5], open = false },
               { class = "door", name = "hatch", at = [2, 5] },
               { class = "stand", at = [12.4, 2.5] },
               { class = "fitter", name = "ann", at = [11, 3] },
               { class = "porter", name = "bob", at = [1, 1] },
               { class = "keeper", at = [2, 4.4] }]
    arrivals = [{ job = "repair", start = 1, every = 0.25, count = 2 }]
    [classes]
    fitter = { is = "actor", skills = ["mend"] }
    porter = { is = "actor", skills = ["lift"] }
    keeper = { is = "actor" }
    stand = { is = "resource" }
    crate = { properties = { colour = "#f0f", size = 0.9 } }
    [jobs.repair]
    due = 25
    steps = [{ name = "lift", crew = ["mend", "lift"], at = "stand", time = 20 },
             { name = "mend", skill = "mend", at = "stand", time = 5 }]`,
  "keeper.asl": `!keep.
    +!keep <- work(sweep, 10); set(hatch, locked, true); add(crate, [4, 4], Crate); .wait(5000);
              move(Crate, [7, 4.2]); .wait(5000); remove(Crate).`,
};

const picture = (page, name) => page.getByRole("img", { name }).waitFor();
const label = (page, style, words) =>
  page.locator(`.labels .${style}`).getByText(words, { exact: true });
const job = (page, name) => region(page, "Jobs").getByRole("article", { name, exact: true });

test("a replay shows rooms, doors, work and jobs, forwards and back", async (context) => {
  const page = await exported(context, traced(context, shop, [".", "--until=100s"]));
  await scrub(page, 5);
  await picture(page, "Rooms: front, back, store. inner is shut. hatch is open.");
  await label(page, "waiting", "ann · waits for bob").waitFor();
  await label(page, "work", "keeper · sweep").waitFor();
  assert.equal(await page.locator(".labels .work progress").evaluate(({ value }) => value), 0.5);
  await job(page, "repair 1").getByText("bob is on the way to stand; ann is waiting").waitFor();
  await job(page, "repair 1").getByText("after lift").waitFor();
  await job(page, "repair 2").getByText(
    "waits for stand, which ann has, and for a free worker with skill mend").waitFor();
  await page.getByRole("list", { name: "Activities" }).getByText("wait for crew").waitFor();

  await scrub(page, 12);
  await picture(page, "hatch is locked.");
  await label(page, "locked", "locked").waitFor();
  const added = await patch(page, "magenta");
  await scrub(page, 17);
  await job(page, "repair 1").getByRole("row", { name: /running ann and bob at stand/ }).waitFor();
  assert.ok((await patch(page, "magenta")).x > added.x + 30);
  await scrub(page, 28);
  await job(page, "repair 1").getByText("2 s late").waitFor();
  await patch(page, "magenta", false);
  await page.getByRole("slider", { name: "Position" }).press("End");
  await region(page, "Jobs").getByText("none open").waitFor();

  await scrub(page, 5);
  await picture(page, "hatch is open.");
  await region(page, "Jobs").getByText("2 open", { exact: true }).waitFor();
});

test("a live page follows the jobs, and so does one that opens late", async (context) => {
  // So much is traced that the late page is given only what still holds.
  const keeper = `${shop["keeper.asl"]}
    !talk.
    +!talk <- .wait(40000);
              for (.range(_, 1, 1000)) { conatus.trace(note(text("${"x".repeat(5000)}"))) }.`;
  const files = { ...shop, "keeper.asl": keeper };
  const page = await watch(context, files, ".", "--paused", "--until=45s");
  await press(page, "Step");
  await region(page, "Jobs").getByText("none open").waitFor();
  await finish(page);
  await region(page, "Jobs").getByText("1 open, 1 late").waitFor();
  await page.reload();
  await job(page, "repair 2").getByText("after lift").waitFor();
  await picture(page, "hatch is locked.");
  assert.equal(await job(page, "repair 1").count(), 0);
});

test("the board is bounded, keeps text as text, and forgets a released crew", async (context) => {
  const kind = JSON.stringify(markup);
  const first = `job(1,${kind},none)`;
  const facts = [
    [0, "wall([[0,0],[4,0],[4,0.1],[0,0.1]])"], [0, "wall(oops)"], [0, "named_room(a,[[0,0]])"],
    [0, "footprint(a,-1,b)"], [0, "job(oops)"], [0, "crew(oops,1,2)"],
    [0, `step_type(${kind},fix,[any],none,[])`],
    ...Array.from({ length: 50 }, (_, index) => [0, `job(job(${index + 1},${kind},none),0,none)`]),
    [1, `crew(step(${first},fix),[ann],here)`], [1, `step(${first},fix,assigned)`],
    [2, `step(${first},fix,ready)`], [2.5, `out_of_stock(${kind},fix,[bolt,nut])`],
    [3, `job_ended(${first},cancelled)`],
  ];
  const lines = [
    { kind: "header", format: "conatus-trace", version: 1 },
    ...facts.map(([t, fact]) => ({ t, kind: "world", fact, holds: true })),
    { t: 4, kind: "end", metrics: {} },
  ].map((record) => `${JSON.stringify(record)}\n`);
  const page = await exported(context, folderWith(context, { "run.jsonl": lines.join("") }));
  await scrub(page, 1);
  await job(page, `${markup} 1`).getByText("ann is on the way", { exact: true }).waitFor();
  await region(page, "Jobs").getByText("and 30 more jobs").waitFor();
  assert.equal(await page.locator("img").count(), 0);
  await scrub(page, 2);
  await job(page, `${markup} 1`).getByText("waits for a free worker", { exact: true }).waitFor();
  await scrub(page, 2.5);
  await job(page, `${markup} 1`).getByText("waits for stock of bolt and nut, and for").waitFor();
  await scrub(page, 3);
  await region(page, "Jobs").getByText("49 open").waitFor();
});
