// What `./dev web` has built, in Node and in a real browser. CONATUS_WEB may name its folder.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, relative } from "node:path";
import { browser, build, program } from "../browser/support.js";

export const web = process.env.CONATUS_WEB ?? join(build, "web");

function spawn(command, folder, words) {
  const { status, stdout, stderr } = spawnSync(command, words,
    { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28, timeout: 200_000 });
  return { status, stdout, stderr };
}

export const native = (folder, ...words) => spawn(program, folder, words);
export const inNode = (folder, ...words) =>
  spawn(process.execPath, folder, [join(web, "cli.js"), ...words]);

/** By their paths. The bytes are arrays of numbers, which a page can be given. */
export function filesIn(folder) {
  return Object.fromEntries(readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name))
    .map((path) => [relative(folder, path), [...readFileSync(path)]]));
}

/** An empty page on a host that sends no special header, with `engine` and `command` in it. */
export async function openPage(test, folder = web) {
  const server = createServer(({ url }, response) => {
    if (url === "/") return response.setHeader("Content-Type", "text/html").end("<!doctype html>");
    if (!readdirSync(folder).includes(url.slice(1))) return response.writeHead(404).end();
    if (url.endsWith(".js")) response.setHeader("Content-Type", "text/javascript");
    response.end(readFileSync(join(folder, url)));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  test.after(() => server.close().closeAllConnections());
  const page = await (await browser(test)).newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  if (folder === web) await page.evaluate(prepare);
  return page;
}

// In the page.
async function prepare() {
  const { Engine } = await import("/client.js");
  const engine = globalThis.engine = new Engine();
  globalThis.start = (given, args) => {
    const files = Object.fromEntries(Object.entries(given).map(
      ([name, content]) => [name, Array.isArray(content) ? Uint8Array.from(content) : content]));
    const seen = { stdout: "", stderr: "", status: undefined };
    const command = engine.start(files, args, {
      output: (text, stream) => (seen[stream] += text),
      records: (batch) => batch.at(-1).kind === "status" && (seen.status = batch.at(-1)),
    });
    const until = async (holds) => {
      for (const limit = Date.now() + 60_000; !(seen.status && holds(seen.status));) {
        if (Date.now() > limit) throw new Error(`${holds} never held: ${JSON.stringify(seen)}`);
        await new Promise((resume) => setTimeout(resume, 5));
      }
      return seen.status;
    };
    return { ...command, seen, until };
  };
}

/** As `native`, and with the files that it wrote. */
export function inBrowser(page, files, ...words) {
  return page.evaluate(async ([given, args]) => {
    const { exit, seen } = globalThis.start(given, args);
    const { status, files: written } = await exit;
    const arrays = Object.entries(written).map(([name, bytes]) => [name, [...bytes]]);
    return [{ status, stdout: seen.stdout, stderr: seen.stderr }, Object.fromEntries(arrays)];
  }, [files, words]);
}
