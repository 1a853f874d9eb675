// Nothing covers anything else, or is out of reach, in a wide window, on a tablet or on a phone.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { exported, legend, press, scrub, traced, watch } from "./scenes.js";
import { browser, examples, folderWith, openTab, serve } from "./support.js";

async function resize(page, width, height = 700) {
  await page.setViewportSize({ width, height });
  await page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
}

function coveredLabels() {
  const stage = document.querySelector(".stage:not([hidden])");
  const view = stage.getBoundingClientRect();
  const all = [...stage.querySelectorAll(".labels > *, .tools > *, .legend")]
    .map((each) => ({ text: each.textContent, box: each.getBoundingClientRect() }));
  return all.flatMap(({ text, box: { left, right, top, bottom } }, index) => [
    ...(left < view.left || right > view.right || top < view.top ? [`${text} is cut off`] : []),
    ...all.slice(0, index)
      .filter(({ box }) =>
        left < box.right && box.left < right && top < box.bottom && box.top < bottom)
      .map((other) => `${text} covers ${other.text}`),
  ]);
}

test("no label in the bar covers another, the tools or the legend", async (context) => {
  const page = await exported(context, traced(context, {}, [join(examples, "bar"), "--until=50s"]));
  await scrub(page, 20);
  await legend(page).getByText("waiter ×10").waitFor();
  await legend(page).getByText("customer ×").waitFor();
  await page.getByLabel("Names").check();
  for (const [width, seconds] of [[1280, 45], [820, 42.5], [390, 45], [390, 42.5]]) {
    await scrub(page, seconds);
    await resize(page, width);
    assert.ok(await page.locator(".labels :is(.remark, .shout)").count() > 0);
    assert.ok(await page.locator(".labels > *").count() >= 3);
    assert.deepEqual(await page.evaluate(coveredLabels), []);
  }
  const bubbles = page.locator(".labels :is(.remark, .shout)");
  assert.ok(await bubbles.count() <= 3);

  await scrub(page, 45);
  await resize(page, 820, 1000);
  assert.ok((await page.locator(".stage:visible").boundingBox()).width > 800);
  const roles = await legend(page).getByRole("listitem").evaluateAll((all) => all.map((each) =>
    [getComputedStyle(each.firstChild).backgroundColor, each.textContent.split(" ")[0]]));
  const speakers = await bubbles.evaluateAll((all) => all.map((each) =>
    [getComputedStyle(each).borderColor, each.title.replace(/\d+/, "")]));
  assert.deepEqual(new Map(speakers), new Map(roles));
});

/** Scrolling up and down must be enough to bring each control under the pointer. */
function controlsOutOfReach() {
  return [...document.querySelectorAll("button, input, select")].filter((each) => {
    if (!each.checkVisibility() || each.closest("[inert]")) return false;
    const { left, right, width } = each.getBoundingClientRect();
    if (left < 0 || right > innerWidth || width < (each.type === "range" ? 70 : 12)) return true;
    each.scrollIntoView({ block: "center" });
    const { x, y, height } = each.getBoundingClientRect();
    return !each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }).map((each) => each.ariaLabel ?? each.textContent);
}

test("every control of every tab can be reached at 820 and 390 pixels", async (context) => {
  const page = await watch(context, {}, join(examples, "bar"), "--until=5s", "--speed=1000");
  await page.getByText("The run has ended.").waitFor();
  for (const [tab, words] of [
    ["Scene", "sociability"], ["Minds", "source"], ["Posture lab", "Loop gain"],
    ["Navigation lab", "m away"],
  ]) {
    await page.getByRole("tab", { name: tab }).click();
    const panel = page.getByRole("tabpanel", { name: tab });
    await panel.getByText(words).or(panel.locator(".source code")).first().waitFor();
    for (const [width, height] of [[820, 700], [820, 1000], [390, 700]]) {
      await resize(page, width, height);
      assert.deepEqual(await page.evaluate(controlsOutOfReach), [], `${tab} at ${width}`);
      const { width: main } = await panel.locator(".stage:visible, .source").boundingBox();
      assert.ok(main >= 360, `${tab} at ${width} has ${main} pixels for its picture or source`);
    }
  }
});

async function isInSight(locator) {
  const { y, height } = await locator.boundingBox();
  return y >= 0 && y + height <= locator.page().viewportSize().height;
}

test("on a phone, what a control changes is in sight", async (context) => {
  const page = await watch(context, { "a.asl": "!g. +!g." }, "a.asl");
  await resize(page, 390);
  await page.getByRole("tab", { name: "Minds" }).click();
  await page.getByRole("button", { name: "a.asl:1" }).evaluate((link) => {
    link.scrollIntoView();
    link.click();
  });
  assert.ok(await isInSight(page.getByRole("group", { name: "Source" })));
  for (const [tab, control] of [
    ["Posture lab", "Shift between postures"], ["Posture lab", "Answer to dominance"],
    ["Navigation lab", "Map of its actions"],
  ]) {
    await page.getByRole("tab", { name: tab }).click();
    assert.ok(await isInSight(page.locator(".stage:visible")), tab);
    await page.getByLabel(control).last().evaluate((each) => each.scrollIntoView());
    assert.ok(await isInSight(page.getByLabel(control).last()), tab);
    assert.ok(await isInSight(page.locator(".stage:visible")), tab);
  }
});

test("a label for work hides nobody, and long names keep their ends", async (context) => {
  const folder = traced(context, {}, [join(examples, "kitchen"), "--until=400s"], (lines) =>
    lines.map((line) => line.replaceAll("runner", "runner_".repeat(8))));
  const page = await exported(context, folder);
  await scrub(page, 400);
  await resize(page, 1400, 850);
  // The chef stands just behind the first cook, and its name is at its head.
  const chef = await page.locator(".labels .name", { hasText: "chef" }).boundingBox();
  const work = await page.locator(".labels .work", { hasText: "cook1" }).boundingBox();
  const [x, y] = [chef.x + chef.width / 2, chef.y + chef.height + 12];
  assert.ok(x < work.x || x > work.x + work.width || y < work.y || y > work.y + work.height);
  const names = await page.locator(".labels .name", { hasText: "…" }).allInnerTexts();
  assert.deepEqual(names.map((name) => name.at(-1)).sort(), ["1", "2"]);
});

test("the navigation lab can be steered on a touch screen", async (context) => {
  const address = await serve(context, folderWith(context), "view");
  const phone = await browser(context, { width: 390, height: 700 });
  const page = await openTab(context, phone, `${address}#navigation`);
  const device = await phone.newCDPSession(page);
  await device.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  const start = page.getByText("4.50 m away");
  await start.waitFor();
  await press(page, "↑");
  await start.waitFor({ state: "detached" });
  await press(page, "Enter");
  await page.getByRole("alert").getByText("Not there yet").waitFor();
  await press(page, "Esc");
  await start.waitFor();
});

test("where all are guests, it is their parties that get the colours", async (context) => {
  const folder = traced(context, {}, [join(examples, "cafe"), "--until=45s"]);
  const page = await exported(context, folder);
  await scrub(page, 40);
  await legend(page).getByText("party(1) ×3").waitFor();
  await legend(page).getByText("party(2)").waitFor();
});
