// Dragging a live run back, and stepping back in it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { finish, kitchen, patch, press, region, stillAt, watch } from "./scenes.js";

const till = {
  "till.asl": `cash(10).
!sell(1).
+!sell(4).
+!sell(N) : cash(Cash)
   <- .wait(1000);
      -+cash(Cash - N);
      conatus.metric(cash, Cash - N);
      .print("sale ", N);
      !sell(N + 1).
`,
};

const slider = (page) => page.getByRole("slider", { name: "Position" });
const output = (page) => region(page, "Output").getByRole("log");

async function dragTo(page, share) {
  const { x, y, width, height } = await slider(page).boundingBox();
  await page.mouse.move(x + width - 8, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 8 + (width - 16) * share, y + height / 2, { steps: 12 });
  await page.mouse.up();
}

test("dragging back shows the output, the metrics and the mind of then", async (context) => {
  const page = await watch(context, till, "till.asl", "--paused");
  await finish(page);
  await output(page).getByText("sale 3").waitFor();
  await dragTo(page, 0.5);
  await page.getByRole("timer").getByText(/^1\.[45]\d s$/).waitFor();
  await region(page, "Metrics").getByRole("row", { name: "cash 9" }).waitFor();
  assert.deepEqual(await output(page).locator("div").allInnerTexts(), ["till sale 1"]);

  await slider(page).fill("2.5");
  await region(page, "Metrics").getByRole("row", { name: "cash 7" }).waitFor();
  const points = await region(page, "Metrics").locator("polyline").getAttribute("points");
  assert.equal(points.split(" ").length, 3, "the curve keeps its past");
  await page.getByRole("tab", { name: "Minds" }).click();
  await region(page, "Beliefs").getByText("cash(7)").waitFor();
  await slider(page).press("Home");
  await stillAt(page, 0);
  await page.getByRole("button", { name: "Step back", disabled: true }).waitFor();

  await page.getByRole("tab", { name: "Scene" }).click();
  await finish(page);
  await output(page).getByText("sale 3").waitFor();
  assert.equal(await output(page).locator("div").count(), 3);
});

test("a student steps back from the end to just before a formula", async (context) => {
  const page = await watch(context, till, "till.asl", "--paused");
  const heldAt = (line) => page.locator(".source .held")
    .getByRole("button", { name: `Breakpoint on line ${line}`, exact: true }).waitFor();
  await finish(page);
  await press(page, "Step back");
  await page.getByText("till, stopped at an earlier formula").waitFor();
  await heldAt(3);
  for (const line of [9, 8, 7, 6]) {
    await press(page, "Previous formula");
    await heldAt(line);
  }
  await region(page, "Beliefs").getByText("cash(7)").waitFor();
  await press(page, "Next formula");
  await region(page, "Beliefs").getByText("cash(4)").waitFor();
});

test("the scene goes back too", async (context) => {
  const page = await watch(context, kitchen, "kitchen.mas2j", "--paused");
  await finish(page);
  await patch(page, "cyan");
  await slider(page).fill("2");
  await stillAt(page, 2);
  await patch(page, "cyan", false);
  await patch(page, "magenta");
  await finish(page);
  await patch(page, "cyan");
});
