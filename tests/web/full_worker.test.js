// The client and its workers, in a real browser.
/* global engine, start */
import assert from "node:assert/strict";
import { test } from "node:test";
import { examples, folderWith } from "../browser/support.js";
import { filesIn, inBrowser, native, openPage } from "./support.js";

const viewed = ["--view", "--clock", "virtual", "--seed", "1"];

test("the debugger stops at each kind of place, and changes no result", async (t) => {
  const files = {
    "a.asl": `!go. !serial.
      +!go <- for (.range(N, 1, 3)) {
        .wait(10);
        !say(N) }; !missing.
      +!say(N) : N > 0 <- .print(N, " ", math.random); ?known(N); +seen(N).
      +?known(_).
      -!go <- .send(b, askOne, mood(M), mood(M)); .print(M); !!say(9).
      +!serial <- .wait(5); .create_agent(c, "b.asl"); .print(made).`,
    "b.asl": "mood(fine). select__option(_, _, _, _). !hello. +!hello <- .print(hello).",
  };
  const words = ["run", "a.asl", "b.asl", ...viewed.slice(1)];
  const page = await openPage(t);
  const { stops, stdout, answers } = await page.evaluate(async ([given, args]) => {
    const run = start(given, [...args, "--view", "--paused"]);
    await run.until((status) => status.state === "paused");
    for (const event of ["+!say", "+!missing", "+?known", "+seen", "-!go", "+!hello"])
      await run.ask("break", { event });
    await run.ask("break", { file: "a.asl", line: 4 });
    const stops = [];
    const answers = [];
    for (let number = 0; ;) {
      await run.ask(number % 2 ? "step_formula" : "play", { agent: "a" });
      const { stop } = await run.until((now) => now.state === "ended" || now.stop?.number > number);
      if (!stop) break;
      number = stop.number;
      stops.push(stop.reason);
      await run.ask("mind", { agent: stop.agent });
      answers.push((await run.ask("query", { agent: "a", formula: "seen(N)" })).answers.length);
    }
    await run.stop();
    return { stops, answers, stdout: run.seen.stdout };
  }, [files, words]);
  assert.equal(stdout, native(folderWith(t, files), ...words).stdout);
  for (const reason of ["breakpoint", "step", "event +!say(1)", "event +!missing", "event +!hello"])
    assert.ok(stops.includes(reason), `${reason} is not among ${stops}`);
  assert.deepEqual([...new Set(answers)], [0, 1, 2, 3]);
});

test("the bar goes back in time, and on to the same end", async (t) => {
  const page = await openPage(t);
  const { stdout, back } = await page.evaluate(async ([files, args]) => {
    const run = start(files, ["run", ".", ...args, "--speed", "1000000"]);
    await run.until((status) => status.state === "ended");
    await run.ask("go_to", { t: 40 });
    const back = await run.until((status) => status.past.isShown && status.state === "paused");
    await run.ask("step_back");
    await run.until((status) => status.stop);
    await run.ask("play");
    await run.until((status) => status.state === "ended");
    await run.stop();
    return { stdout: run.seen.stdout, back: back.t };
  }, [filesIn(`${examples}/bar`), viewed]);
  assert.ok(back > 39 && back <= 40, `${back}`);
  assert.equal(stdout, native(`${examples}/bar`, "run", ".", ...viewed.slice(1)).stdout);
});

test("an endless program can be paused and asked, and Stop ends any", async (t) => {
  const page = await openPage(t);
  const files = { "a.asl": "n(0). !go. +!go : n(N) <- -+n(N + 1); .print(N); !!go." };
  const [answers, ...statuses] = await page.evaluate(async (given) => {
    const seen = start(given, ["run", "a.asl", "--view"]);
    await seen.until(() => seen.seen.stdout.length > 1000);
    await seen.ask("pause");
    const { answers } = await seen.ask("query", { agent: "a", formula: "n(N) & N > 0" });
    const blind =
      start({ "a.asl": "!go. +!go <- +n(math.random); -n(_); !!go." }, ["run", "a.asl"]);
    const unstarted = start(given, ["run", "a.asl"]).stop();
    await new Promise((resume) => setTimeout(resume, 1000));
    const exits = await Promise.all([seen.stop(), blind.stop(), unstarted]);
    return [answers, ...exits.map((exit) => exit.status)];
  }, files);
  assert.equal(answers.length, 1);
  assert.deepEqual(statuses, [130, 130, 130]);
});

test("a run on the real clock sleeps, and takes a goal meanwhile", async (t) => {
  const page = await openPage(t);
  const files = { "a.asl": "!go. +!go <- .wait(200); .print(up). +!hi <- .print(hi)." };
  assert.equal((await inBrowser(page, files, "run", "a.asl"))[0].stdout, "[a] up\n");
  assert.equal(await page.evaluate(async (given) => {
    const run = start(given, ["run", "a.asl", "--view", "--keep-alive"]);
    await run.until(() => run.seen.stdout);
    await run.ask("goal", { agent: "a", goal: "hi" });
    await run.until(() => run.seen.stdout.includes("hi"));
    await run.stop();
    return run.seen.stdout;
  }, files), "[a] up\n[a] hi\n");
});

test("the other commands print what the native ones do", async (t) => {
  const page = await openPage(t);
  const files = { "test_a.asl": `@sum[test] +!sum <- !assert_equals(2, 1 + 1).
    @bad[test] +!bad <- !assert_true(false). +!other <- .prnt(é).` };
  const folder = folderWith(t, files);
  for (const words of [["check", "test_a.asl"], ["doc", ".send"], ["run", "absent.asl"]])
    assert.deepEqual((await inBrowser(page, files, ...words))[0], native(folder, ...words));
  const [made, project] = await inBrowser(page, {}, "new", "shop");
  assert.equal(made.status, 0);
  const [tested] = await inBrowser(page, project, "test", "shop");
  assert.equal(tested.status, 0, tested.stderr);
  assert.match(tested.stdout, /passed/);
  const [refused] = await inBrowser(page, { "../a.asl": "" }, "run", "a.asl");
  assert.deepEqual([refused.status, /is no path inside/.test(refused.stderr)], [1, true]);
});

test("the checker, completion, help and the labs answer", async (t) => {
  const page = await openPage(t);
  const [found, fixed, items, help, cases, refusal] = await page.evaluate(async () => {
    const project = { "m.mas2j": 'MAS m { agents: b; aslSourcePath: "é 1"; }' };
    const files = { ...project, "é 1/b.asl": '!go.\n+!go <- .print("😀"); .prnt(1).' };
    return [
      await engine.check(files),
      await engine.check({ ...project, "é 1/b.asl": "!go. +!go." }),
      await engine.complete(files, "é 1/b.asl", { line: 1, character: 12 }),
      await engine.hover(files, "é 1/b.asl", { line: 1, character: 11 }),
      await engine.lab("lab.posture.cases"),
      await engine.lab("lab.none").catch((error) => error.message),
    ];
  });
  assert.deepEqual(found.map(({ file, range, severity }) => [file, range.start, severity]),
    [["é 1/b.asl", { line: 1, character: 22 }, "error"]]);
  assert.deepEqual(fixed, []);
  assert.equal(items.find((item) => item.label === ".print").kind, "action");
  assert.match(help.help, /\.print/);
  assert.ok(Object.keys(cases).length > 0);
  assert.equal(refusal, "unknown command lab.none");
});
