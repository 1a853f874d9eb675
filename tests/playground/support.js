// Serves the built playground from a folder of a plain static host, and works it as a reader does.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { browser, openTab } from "../browser/support.js";
import { web } from "../web/support.js";

export const desktop = { width: 1300, height: 760 };
export const markup = "</script><img src=x onerror=alert(1)>";

const FOLDER = "/~ann/my%20course/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

const server = createServer(async ({ url }, response) => {
  const path = url.startsWith(FOLDER) && (url.slice(FOLDER.length) || "index.html");
  const bytes = path && await readFile(join(web, path)).catch(() => undefined);
  if (!bytes) return response.writeHead(404).end();
  response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
  response.end(bytes);
}).listen(0, "127.0.0.1");
await once(server, "listening");
after(() => server.close().closeAllConnections());

export const address = `http://127.0.0.1:${server.address().port}${FOLDER}`;

/** A new reader's browser, on the place that follows # in the address. */
export async function visit(test, place = "", viewport = desktop) {
  return openTab(test, await browser(test, viewport), `${address}#${place}`);
}

export const press = (scope, name) =>
  scope.getByRole("button", { name, exact: true }).first().click();
export const dialog = (page) => page.getByRole("dialog");
export const notice = (page) => page.getByRole("status", { name: "Notice" });
export const checker = (page) => page.getByRole("status", { name: "Checker" });
export const output = (page) => page.getByRole("region", { name: "Output" });
export const viewer = (page) => page.frameLocator("iframe");
export const editor = (page, path = "") => page.getByRole("textbox", { name: `Text of ${path}` });
export const fileNames = (page) => page.getByRole("tablist").getByRole("tab").allInnerTexts();
export const shows = (page, text) => editor(page).getByText(text).first().waitFor();

export async function textOf(page) {
  return (await editor(page).locator(".cm-line").allTextContents()).join("\n");
}

export async function write(page, text) {
  await editor(page).press("Control+a");
  await page.keyboard.insertText(text);
}

export async function addFile(page, path, text) {
  await press(page, "New file");
  await dialog(page).getByLabel("Name").fill(path);
  await press(dialog(page), "Create");
  await editor(page, path).fill(text);
}

/** Waits for the command to end. Gives what it printed. */
export async function printed(page, ending = /^Finished\./) {
  const status = output(page).getByRole("status");
  await status.getByText(/^(Finished|Stopped)/).waitFor();
  const text = await output(page).locator(".text").textContent();
  assert.match(await status.innerText(), ending, text);
  return text;
}

export async function run(page, ending) {
  await press(page, "▶ Run");
  return printed(page, ending);
}

export async function openExample(page, name) {
  await press(page, "Examples");
  await dialog(page).getByRole("button", { name: new RegExp(`^${name} `) }).click();
  await editor(page, `${name}/${name}.mas2j`).waitFor({ state: "attached" });
}

export async function projectNames(page) {
  await press(page, "Projects");
  const names = await dialog(page).locator("li b").allInnerTexts();
  await press(dialog(page), "Close");
  return names.sort();
}

export async function openProject(page, name) {
  await press(page, "Projects");
  await dialog(page).getByText(name, { exact: true }).click();
}

/** `files` are as Playwright takes them: paths, or names with their bytes. */
export async function choose(page, button, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
  await chooser.setFiles(files);
}

export const fileOf = (name, bytes) =>
  ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });

export async function upload(page, files, button = "Upload files or a zip") {
  await press(page, "Projects");
  await choose(page, button, files);
}

export async function downloaded(page, button = "Download") {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return fileOf(download.suggestedFilename(), await readFile(await download.path()));
}
