import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { finish, kitchen, legend, markup, patch, press, region, stillAt, watch } from "./scenes.js";
import { build, examples } from "./support.js";

test("a live world is drawn, stepped, changed and played", async (context) => {
  const page = await watch(context, kitchen, ".", "--paused");
  await press(page, "Step");
  await page.locator(".labels .name").getByText(markup).waitFor();
  await stillAt(page, 0);
  await press(page, "Step");
  await stillAt(page, 0.5);
  // The cook and the helper are of one class, so it is their roles that tell them apart.
  await legend(page).getByText("helper").waitFor();
  await patch(page, "magenta");
  await page.getByRole("combobox", { name: "Colour by" }).selectOption("class");
  await legend(page).getByText("staff ×2").waitFor();

  await press(page, "Step");
  await stillAt(page, 1);
  await page.locator(".labels .shout").getByText("Hot!").waitFor();
  await page.locator(".labels .remark").getByText(markup).waitFor();
  await region(page, "Output").getByText(`${markup} ${markup}`).waitFor();
  assert.equal(await page.locator("img").count(), 0);

  await page.getByRole("slider", { name: "heat" }).fill("0.75");
  await page.getByLabel("Speed").selectOption("0.25");
  await press(page, "Play");
  await region(page, "Output").getByText("heat is 0.75").waitFor();
  await press(page, "Pause");
  await finish(page);
  await region(page, "Metrics").getByRole("row", { name: "pies 1" }).waitFor();
  await patch(page, "cyan");

  // A figure stands just below its name.
  const name = await page.locator(".labels .name").getByText("helper").boundingBox();
  await page.mouse.click(name.x + name.width / 2, name.y + name.height + 25);
  await page.getByRole("tab", { name: "Minds", selected: true }).waitFor();
  await region(page, "Beliefs").getByText("bake(").waitFor();
});

test("a grid shows its cells and pieces", async (context) => {
  const page = await watch(context, {}, join(examples, "cleaning"), "--paused",
    "--plugin", join(build, "lib/libgrid.so"));
  await press(page, "Step");
  await page.getByRole("img", { name: "A grid of 6 by 4" }).waitFor();
  await legend(page).getByText("dirt ×7").waitFor();
  await legend(page).getByText("robot ×2").waitFor();
  await page.getByRole("img", { name: "Timelines: 2" }).waitFor();
  await stillAt(page, 0);
  await finish(page);
  await legend(page).getByText("dirt").waitFor({ state: "detached" });
});

test("a project with nothing to draw shows what it prints, and its problems", async (context) => {
  const page = await watch(context, { "a.asl": "!go. +!go <- .print(hello); !lost." }, "a.asl");
  await page.getByText("There is nothing to draw").waitFor();
  await region(page, "Output").getByText("hello").waitFor();
  await region(page, "Problems").getByText("lost").waitFor();
});
