// The navigation lab neither loses nor repeats an approach.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { test } from "node:test";
import { press } from "./scenes.js";
import { browser, folderWith, openTab, serve, stop } from "./support.js";

const small = { width: 600, height: 420 };
const holds = (page, count) =>
  page.getByText(count === 0 ? "None yet" : new RegExp(`^${count} approach(es)?,`)).waitFor();

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}

/** Presses a key, and gives the pose that the program answers with. */
async function poseAfter(page, key, count) {
  for (let each = 1; each < count; each++) await page.keyboard.press(key);
  // No other step goes backward, so this answer is the last.
  const answer = page.waitForResponse((each) => each.request().postData()?.includes("backward"));
  await page.keyboard.press(key);
  await page.keyboard.press("ArrowDown");
  return (await (await answer).json()).frames.at(-1);
}

/** Walks to a spot in front of the target, from any side, and then faces the target. */
async function arrive(page) {
  await page.getByText(/[4-6]\.\d\d m away/).waitFor();
  for (let [x, y, heading] = await poseAfter(page, "ArrowUp", 1); ;) {
    const metres = Math.hypot(1.7 - x, y);
    const way = metres > 0.5 ? Math.atan2(-y, 1.7 - x) : Math.atan2(-y, -x);
    const degrees = (((way * 180) / Math.PI - heading + 540) % 360) - 180;
    const isFacing = Math.abs(degrees) < 15;
    if (isFacing && metres <= 0.5) break;
    const turn = degrees > 0 ? "ArrowLeft" : "ArrowRight";
    const [key, count] = isFacing ? ["ArrowUp", 3 + 8 * metres] : [turn, Math.abs(degrees) / 6];
    [x, y, heading] = await poseAfter(page, key, count);
  }
  await page.getByText("to keep it").waitFor();
}

/** Gives the file's path, and the first place of each of its trajectories. */
async function download(page) {
  const downloading = page.waitForEvent("download");
  await press(page, "Download CSV");
  const path = await (await downloading).path();
  const firstRows = readFileSync(path, "utf8").matchAll(/^\d+,0,([^,]+,[^,]+),/gm);
  return { path, starts: [...firstRows].map(([, start]) => start) };
}

test("approaches outlast the program and the page, and each is there once", async (context) => {
  const folder = folderWith(context);
  const tabs = await browser(context, small);
  // Another test could take the usual port between the two commands.
  const port = await freePort();
  const address = await serve(context, folder, "view", "--port", port);
  let page = await openTab(context, tabs, `${address}#navigation`);

  await arrive(page);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await holds(page, 1);
  const [first] = (await download(page)).starts;

  // Enter keeps the approach, and does not press the button that was last clicked.
  await arrive(page);
  await press(page, "Undo");
  await holds(page, 0);
  await press(page, "Redo");
  await page.keyboard.press("Enter");
  await holds(page, 2);
  await page.keyboard.press("Control+z");
  await holds(page, 1);
  await page.keyboard.press("Control+y");
  await holds(page, 2);
  const { path, starts } = await download(page);
  assert.equal(new Set(starts).size, 2);
  assert.equal(starts[0], first);
  assert.deepEqual((await download(page)).starts, starts);
  await page.locator("input[type=file]").setInputFiles(path);
  await page.getByText("did not add them again").waitFor();
  await holds(page, 2);

  await arrive(page);
  await stop(address);
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Enter");
  await page.getByText("conatus is no longer running").waitFor();
  await holds(page, 3);
  await press(page, "Undo");
  await holds(page, 2);
  await page.close();

  const again = await serve(context, folder, "view", "--port", port);
  page = await openTab(context, tabs, `${again}#navigation`);
  await holds(page, 0);
  await press(page, "Redo");
  await holds(page, 1);
  await page.reload();
  await holds(page, 1);
  await press(page, "Restore last file");
  await holds(page, 3);
  await stop(again);
  const all = (await download(page)).starts;
  assert.deepEqual(all.slice(1), starts);
  assert.equal(new Set(all).size, 3);
});

test("two pages do not overwrite each other's approaches", async (context) => {
  const tabs = await browser(context, small);
  const address = `${await serve(context, folderWith(context), "view")}#navigation`;
  const pages = [await openTab(context, tabs, address), await openTab(context, tabs, address)];
  for (const page of pages) await holds(page, 0);
  for (const page of pages) {
    await arrive(page);
    await page.keyboard.press("Enter");
    await holds(page, 1);
  }
  await pages[0].reload();
  await holds(pages[0], 2);
});
