import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { examples, folderWith, open, program, serve } from "./support.js";

const small = { width: 760, height: 560 };

async function openLab(test, tab) {
  const folder = folderWith(test);
  const page = await open(test, `${await serve(test, folder, "view")}#${tab}`, small);
  return { folder, page, press: (name) => page.getByRole("button", { name }).click() };
}

function picture(page) {
  const style = ".lab-top, .lab-bottom { display: none }";
  return page.locator("canvas:visible").screenshot({ style });
}

async function stillPicture(page) {
  for (let before = await picture(page); ;) {
    const now = await picture(page);
    if (now.equals(before)) return now;
    before = now;
  }
}

async function changeFrom(before, page) {
  for (const deadline = Date.now() + 120_000; Date.now() < deadline;) {
    const now = await picture(page);
    if (!now.equals(before)) return now;
  }
  assert.fail("nothing new was drawn");
}

/** Waits until a person's meters read thus. */
async function meters(page, person, values) {
  const card = page.getByRole("complementary", { name: person, exact: true });
  for (const [name, value] of Object.entries(values))
    await card.locator(`output[aria-label="${name}"]:text-is("${value}")`).waitFor();
}

test("the posture lab gives the six cases, and answers its sliders", async (test) => {
  const { page, press } = await openLab(test, "posture");
  await page.getByLabel("Shift between postures").uncheck();
  // It moves by itself.
  await page.getByRole("heading", { name: "Ada: close" }).waitFor();

  for (const [title, caption, people] of [
    ["Rebuffed", "Bob turns away", { Bea: { close: "0.67" }, Bob: { distant: "0.64" } }],
    ["Both dominant", "Each claims rank", { Cleo: { status: "0.87" }, Carl: { status: "0.93" } }],
    ["Submission", "Dot shrinks", { Dot: { shrinking: "0.64" }, Dan: { space_filling: "0.80" } }],
    ["Drawn to confidence", "at ease", { Eve: { relaxation: "0.80" }, Eli: { close: "0.64" } }],
    ["Dislike with rank", "Both turn", { Fay: { shrinking: "0.68" }, Finn: { distant: "0.70" } }],
    ["Mutual liking", "both lean in", { Ada: { close: "0.67" }, Abe: { close: "0.53" } }],
  ]) {
    await press(title);
    await page.getByText(caption).waitFor();
    await press("Skip a minute");
    for (const [person, values] of Object.entries(people)) await meters(page, person, values);
  }
  await page.getByText("Loop gain 0.25").waitFor();
  const before = await stillPicture(page);

  // Ada = (0.4 - 1) / 2 + Abe / 2 and Abe = 0.2 + Ada / 2, so he cools although only she changed.
  await page.getByRole("slider", { name: "Liking" }).first().press("Home");
  await page.getByText("A pair of your own").waitFor();
  await press("Skip a minute");
  await meters(page, "Ada", { affiliation: "-0.27", distant: "0.27", close: "0.00" });
  await meters(page, "Abe", { close: "0.07" });
  await page.getByRole("heading", { name: "Ada: distant" }).waitFor();
  await changeFrom(before, page);

  await test.test("it goes on after a request has failed, or has got no answer", async () => {
    for (const [mishap, words] of [
      [(route) => route.abort(), "no longer running"], [() => {}, "does not answer"],
    ]) {
      await page.route("**/command?*", mishap);
      await page.getByRole("alert").getByText(words).waitFor();
      await page.unroute("**/command?*");
      await page.getByRole("alert").waitFor({ state: "hidden" });
    }
  });

  await test.test("the user's own pair outlasts a reload, and a look at another case", async () => {
    const liking = page.getByRole("slider", { name: "Liking" }).first();
    await page.reload();
    await page.getByText("A pair of your own").waitFor();
    assert.equal(await liking.inputValue(), "-1");
    await press("Mutual liking");
    assert.equal(await liking.inputValue(), "0.4");
    await press("Your Ada and Abe");
    assert.equal(await liking.inputValue(), "-1");
  });
});

async function bearings(page) {
  const text = await page.getByText("m away").textContent();
  const [, metres, degrees, side] = /([\d.]+) m away, (\d+)° to your (\w+)/.exec(text);
  return { metres: Number(metres), degrees: Number(degrees), side, text };
}

/** A press takes at least one step, and more on a busy machine, so this looks after a few. */
async function steerIn(page) {
  for (let now; (now = await bearings(page)).metres > 2.2 || now.degrees > 12;) {
    const turn = now.side === "left" ? "ArrowLeft" : "ArrowRight";
    const [key, count] = now.degrees > 12 ? [turn, 1] : ["ArrowUp", 4];
    for (let each = 0; each < count; each++) await page.keyboard.press(key);
    await page.getByText("m away").filter({ hasNotText: now.text }).waitFor();
  }
}

test("an approach is steered, downloaded, cloned, and loaded by an agent", async (test) => {
  const { folder, page, press } = await openLab(test, "navigation");
  await page.getByText("4.50 m away, 20° to your right").waitFor();
  await page.keyboard.press("Enter");
  await page.getByRole("alert").getByText("Not there yet").waitFor();

  // A held key goes on stepping.
  await page.keyboard.down("ArrowDown");
  await page.getByText(/^(4\.[7-9]|[5-9]|\d\d)[.\d]+ m away/).waitFor();
  await page.keyboard.up("ArrowDown");
  await page.keyboard.press("Escape");
  await page.getByText("4.50 m away, 20° to your right").waitFor();

  await steerIn(page);
  await page.getByText("to keep it").waitFor();
  await page.keyboard.press("Enter");
  const steps = /\d+(?= steps)/.exec(await page.getByText("1 approach,").textContent())[0];

  const downloading = page.waitForEvent("download");
  await press("Download CSV");
  const file = join(folder, "approaches.csv");
  await (await downloading).saveAs(file);
  const text = readFileSync(file, "utf8");
  assert.match(text, /^Approaches from the arrow keys\n.*\n0,0,4\.0784,1\.9018,-135\.00,.*,right,/);
  assert.doesNotMatch(text, /backward/);

  await page.getByLabel("its own runs").uncheck();
  await press("Train a clone");
  const report = await page.getByText("It arrives from").textContent();
  const project = join(examples, "clones/evaluation");
  const words = ["run", project, "--set", `clone=${file}`, "--set", "rounds=0"];
  const { status, stderr: output } = spawnSync(program, words, { encoding: "utf8" });
  assert.equal(status, 0, output);
  const metric = (name) => new RegExp(`metric ${name} = (\\d+)`).exec(output)[1];
  assert.equal(metric("samples"), steps);
  assert.ok(report.startsWith(`It arrives from ${metric("arrived")} of 324 starts, and comes too ` +
    `near in ${metric("intruded")}. It has ${steps} samples`), report + output);
});

test("recordings are opened, and their clone is watched and mapped", async (test) => {
  const { folder, page, press } = await openLab(test, "navigation");
  const chooser = page.locator("input[type=file]");
  const broken = join(folder, "<b>ann.csv");
  writeFileSync(broken, "trajectory,step,x,y,heading,target_x,target_y,target_heading,action\n" +
    "1,0,3,0,180,0,0,0,<img src=x>\n");
  await chooser.setInputFiles(broken);
  await page.getByRole("alert").getByText('<b>ann.csv:2: "<img src=x>" is not an action').waitFor();

  await chooser.setInputFiles(join(examples, "clones/recordings/synthetic_arc.csv"));
  await page.getByText("25 approaches, 5333 steps").waitFor();
  await page.getByLabel("its own runs").uncheck();
  await page.getByLabel("Recorded paths").uncheck();
  await press("Train a clone");
  await page.getByText("It has 5333 samples").waitFor();
  await page.getByLabel("The clone's paths").uncheck();
  await page.getByText(/The clone (is walking|arrived)/).waitFor();
  // Just in front of the target, which is in the middle.
  const { x, y, width, height } = await page.locator("canvas:visible").boundingBox();
  await page.mouse.click(x + width / 2 + 30, y + height / 2);
  await page.getByText(/The clone arrived after \d\d? steps/).waitFor();

  let shown = await stillPicture(page);
  for (const layer of ["Map of its actions", "Recorded paths", "The clone's paths"]) {
    await page.getByLabel(layer).check();
    shown = await changeFrom(shown, page);
  }
  await press("Undo");
  await page.getByText("None yet").waitFor();
  assert.ok(await page.getByRole("button", { name: "Watch again" }).isDisabled());
});
