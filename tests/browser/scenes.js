// What the tests of the scene and of replay share.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { conatus, folderWith, open, serve } from "./support.js";

export const small = { width: 800, height: 520 };
export const markup = "</script><img src=x onerror=alert(1)>";

// At 1 s the cook shouts, and someone whose name is markup answers. From 3 s to 13 s the oven
// bakes, and the cook then carries the pie off. Nothing else is magenta or cyan.
export const kitchen = {
  "kitchen.mas2j": `MAS kitchen {
    environment: world("kitchen.toml")
    parameters: heat = 0.2 in range(0, 1);
    agents: cook; helper;
  }`,
  "kitchen.toml": `version = 1
    objects = [{ class = "oven", at = [2, 2] }, { class = "staff", name = "cook", at = [0, 2] },
               { class = "staff", name = "helper", at = [2, 2] }]
    [classes]
    staff = { is = "actor" }
    guest = { is = "actor" }
    pie = { is = "product", properties = { colour = "cyan", size = 0.4, height = 0.4 } }
    oven = { is = "resource", supplies = "pie", use_time = 10, properties = { colour = "#f0f" } }`,
  "cook.asl": `!work.
    +!work <- .create_agent("${markup}", "guest.asl"); conatus.metric(pies, 0); .wait(1000);
              shout(helper, "Hot!"); order(pie, Order); claim(Claimed); attend(Order);
              +ordered(Order); .send(helper, tell, bake(Order)); .wait(11000);
              go(oven); pick(Order); conatus.metric(pies, 1); go([4, 0]); .wait(5000).
    +parameter_changed(heat, Heat) <- .print("heat is ", Heat).`,
  "helper.asl": "+bake(Order) <- occupy(oven); load(oven, Order); release(oven).",
  "guest.asl": `!visit.
    +!visit <- become(guest); enter; go([0, -0.5]); .wait(500);
               tell(cook, "${markup}"); .print("${markup}").`,
};

// Forced, since waiting for a button to hold still takes several slow frames.
export const press = (page, name) =>
  page.getByRole("button", { name, exact: true }).click({ force: true });
export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const legend = (page) => page.getByRole("list", { name: "Legend" });
export const timeIs = (page, seconds) =>
  page.getByRole("timer").getByText(`${seconds.toFixed(2)} s`, { exact: true }).waitFor();

export async function stillAt(page, seconds) {
  await timeIs(page, seconds);
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
}

export async function watch(context, files, ...words) {
  const address = await serve(context, folderWith(context, files), "run", ...words,
    "--clock=virtual", "--seed=1", "--view");
  return open(context, address, small);
}

export async function finish(page) {
  await page.getByLabel("Speed").selectOption("fastest");
  await press(page, "Play");
  await page.getByText("The run has ended.").waitFor();
}

/** Gives the folder of run.jsonl, whose lines `edit` may change. */
export function traced(context, files, words, edit = (lines) => lines) {
  const folder = folderWith(context, files);
  conatus(folder, "run", ...words, "--clock=virtual", "--seed=1", "--trace=run.jsonl",
    "--trace-skip=goal,message");
  const path = join(folder, "run.jsonl");
  writeFileSync(path, edit(readFileSync(path, "utf8").split("\n")).join("\n"));
  return folder;
}

export function exported(context, folder) {
  conatus(folder, "view", "run.jsonl", "--export=page.html");
  return open(context, pathToFileURL(join(folder, "page.html")).href, small);
}

/** A replay plays by itself, and a step pauses it. */
export async function scrub(page, seconds) {
  await press(page, "Step");
  await page.getByRole("slider", { name: "Position" }).fill(String(seconds));
  await timeIs(page, seconds);
}

/** Waits until the picture has, or lacks, a patch of `cyan` or `magenta`. Gives its middle. */
export async function patch(page, colour, isWanted = true) {
  const clip = await page.locator(".scene canvas:visible").first().boundingBox();
  for (let tries = 0; tries < 20; tries++, await sleep(200)) {
    const picture = (await page.screenshot({ clip })).toString("base64");
    const found = await page.evaluate(async ([picture, dark]) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${picture}` });
      await image.decode();
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen.drawImage(image, 0, 0);
      const { data } = pen.getImageData(0, 0, image.width, image.height);
      const sum = { x: 0, y: 0, count: 0 };
      for (let pixel = 0; pixel < data.length / 4; pixel++) {
        const [off, on, blue] = [dark, 1 - dark, 2].map((channel) => data[4 * pixel + channel]);
        if (on < 110 || Math.abs(on - blue) > on / 8 || off > on / 4) continue;
        sum.x += pixel % image.width;
        sum.y += pixel / image.width;
        sum.count++;
      }
      return sum.count > 20 ? { x: sum.x / sum.count, y: sum.y / sum.count } : null;
    }, [picture, colour === "cyan" ? 0 : 1]);
    if (Boolean(found) === isWanted) return found;
  }
  throw new Error(`the picture ${isWanted ? "has no" : "still has"} ${colour}`);
}
