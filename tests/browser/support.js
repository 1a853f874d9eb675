// Starts conatus and a real browser, as a user would. CONATUS names the program, and CHROMIUM may
// name the browser.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const program = process.env.CONATUS;
export const build = dirname(dirname(program));
export const examples = fileURLToPath(new URL("../../examples", import.meta.url));

let launching;
after(async () => (await launching)?.close());

function launch() {
  const found = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" });
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? found().trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}

/** A folder with these files, which lasts as long as the test. */
export function folderWith(test, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "conatus-"));
  test.after(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

/** Runs conatus to its end, and gives its standard output. */
export function conatus(folder, ...words) {
  return execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

const stoppers = new Map();

/** Presses Ctrl-C for the command that serves this address. */
export const stop = (address) => stoppers.get(address)();

/** Starts a command that serves a page, until the test ends. Gives the page's address. */
export async function serve(test, folder, ...words) {
  const child = spawn(program, words, { cwd: folder, stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(child, "close");
  let errors = "";
  const end = async () => {
    child.kill("SIGINT");
    assert.deepEqual(await ended, [null, "SIGINT"], errors);
  };
  test.after(end);
  return new Promise((resolve, reject) => {
    child.stderr.setEncoding("utf8").on("data", (text) => {
      const found = /^Open (\S+)\n/m.exec((errors += text));
      if (!found) return;
      stoppers.set(found[1], end);
      resolve(found[1]);
    });
    ended.then(() => reject(new Error(errors)));
  });
}

/** A browser whose pages share their storage and connections, as a user's tabs do. */
export async function browser(test, viewport = { width: 1000, height: 640 }, options = {}) {
  const context = await (await (launching ??= launch())).newContext({ viewport, ...options });
  test.after(() => context.close());
  return context;
}

export async function open(test, address, viewport) {
  return openTab(test, await browser(test, viewport), address);
}

/** Opens a page, which must not throw, show a dialog or ask another origin for anything. */
export async function openTab(test, context, address) {
  const page = await context.newPage();
  const problems = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("dialog", (dialog) => {
    problems.push(`dialog: ${dialog.message()}`);
    dialog.dismiss();
  });
  page.on("request", (request) => {
    const { protocol, origin } = new URL(request.url());
    if (/^http/.test(protocol) && origin !== new URL(address).origin) problems.push(request.url());
  });
  test.after(() => assert.deepEqual(problems, []));
  await page.goto(address);
  return page;
}
