// Times the benchmarks in the web package, once Node has compiled it, beside the native program on
// one thread:  node web.js CONATUS WEB [NAME...]
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const RUNS = 5;
setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");
const here = fileURLToPath(new URL(".", import.meta.url));
const [conatus, web, ...chosen] = process.argv.slice(2);
if (!web) {
  console.error("usage: node web.js CONATUS WEB [NAME...]");
  process.exit(2);
}
const { System } = await import(pathToFileURL(resolve(web, "index.js")));

function check(folder, lines) {
  const expected = readFileSync(join(folder, "expected.out"), "utf8").trimEnd().split("\n");
  const agents = expected.map((line) => line.split(" ")[0]);
  assert.deepEqual(lines.filter((line) => agents.some((each) => line.startsWith(each))), expected);
}

// These two give CPU seconds.
function runNative(folder) {
  const { stdout, stderr } = spawnSync("bash",
    ["-c", 'TIMEFORMAT="%3U %3S"; time "$0" run main.mas2j --threads 1', resolve(conatus)],
    { cwd: folder, encoding: "utf8" });
  check(folder, stdout.split("\n"));
  const [user, system] = stderr.trimEnd().split("\n").at(-1).split(" ");
  return Number(user) + Number(system);
}

async function runWeb(folder) {
  collectGarbage(); // That of earlier runs, which no native run pays for either.
  await sleep(100);
  const before = process.cpuUsage();
  const lines = [];
  const mas = await System.create({ clock: "real" });
  mas.onPrint((agent, line) => lines.push(`[${agent}] ${line}`));
  mas.loadProject(folder);
  await mas.run();
  const { user, system } = process.cpuUsage(before);
  check(folder, lines);
  return (user + system) / 1e6;
}

const median = (times) => times.sort((left, right) => left - right)[times.length >> 1];
const print = (name, ...cells) =>
  console.log(name.padEnd(14) + cells.map((cell) => cell.padStart(10)).join(""));

const all = readdirSync(here).filter((name) => existsSync(join(here, name, "main.mas2j")));
print("benchmark", "native s", "web s", "ratio");
for (const name of chosen.length > 0 ? chosen : all) {
  const folder = join(here, name);
  for (let run = 0; run < RUNS; ++run) await runWeb(folder); // Node optimises what has run often.
  await sleep(1000);
  const [native, ours] = [[], []];
  for (let run = 0; run < RUNS; ++run) {
    native.push(runNative(folder));
    ours.push(await runWeb(folder));
  }
  const ratio = median(ours) / median(native);
  print(name, median(native).toFixed(3), median(ours).toFixed(3), ratio.toFixed(1));
}
