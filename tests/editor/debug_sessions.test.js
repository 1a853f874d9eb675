// How a debugged run starts and ends, what it prints, and what a bad editor can do to it.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Debugger } from "./debugging.js";

const hello = { "a.asl": "!go.\n+!go <- .print(hello).\n" };
const endless = { "a.asl": "!go(0).\n+!go(N) <- -+at(N); !go(N + 1).\n" };
// The younger agents are woken first, so their turns would come before the older ones'.
const talkers = {
  "src/agt/talker.asl": `!start.
+!start : .my_name(t1) <- for (.member(To, [t3, t2, t1])) { .send(To, achieve, talk(3)) }.
+!start.
+!talk(0) <- .print(last); ?absent.
+!talk(N) <- .print(N, " ", math.random);
  .print(between); if (N > _ + 1) { true }
  .wait(10); !talk(N - 1).
`,
  "talk.mas2j": "MAS talk { agents: t talker.asl #3; aslSourcePath: \"src/agt\"; }",
};
const fixed = ["--clock", "virtual", "--seed", "7"];

test("an agent's file runs its project, which prints what it does undebugged", async (context) => {
  const client = await Debugger.launch(context, talkers, { args: fixed, stopOnEntry: true });
  const { stdout, stderr, status } = client.undebugged("talk.mas2j", ...fixed);
  await client.breakAt("src/agt/talker.asl", 6, 7);
  await client.setExceptionBreakpointsRequest({ filters: ["unhandled"] });
  await client.start();
  const { threads } = (await client.threadsRequest()).body;
  assert.deepEqual(threads.map(({ name }) => name), ["t1", "t2", "t3"]);
  let stops = 0;
  while (await client.move("continue") !== "terminated") {
    stops++;
    assert.ok(stdout.startsWith(client.output()), client.output());
    await client.scope("Beliefs");
    await client.ask(".intend(Goal)", "watch");
    const { line } = client.frames[0];
    await client.move("stepBack");
    while (client.frames[0].line !== line || client.stopped.reason === "step")
      await client.move("continue");
  }
  assert.equal(stops, 21);
  assert.equal(client.output(), stdout);
  assert.equal(client.output("stderr"), stderr);
  assert.deepEqual(client.bodiesOf("exited"), [{ exitCode: status }]);
});

test("the bar prints the same, with its metrics, and through steps back", async (context) => {
  const program = fileURLToPath(new URL("../../examples/bar", import.meta.url));
  const args = [...fixed, "--set", "customers=12"];
  const client = await Debugger.launch(context, hello, { program, args });
  await client.setFunctionBreakpointsRequest(
    { breakpoints: [{ name: "+!state(_)", hitCondition: "% 8" }] });
  let stops = 0;
  for (let at = await client.start(); at !== "terminated"; at = await client.move("continue")) {
    await client.scope("Beliefs");
    if (++stops === 2) await client.move("reverseContinue");
  }
  assert.ok(stops > 3);
  const { stdout, stderr } = client.undebugged(program, ...args);
  assert.match(stderr, /metric/);
  assert.deepEqual([client.output(), client.output("stderr")], [stdout, stderr]);
});

test("output and problems have their places", async (context) => {
  const client = await Debugger.launch(context,
    { "a.asl": "!go.\n+!go <- .print(1);\n  .print(2);\n  .fail.\n" });
  await client.start();
  const placed = client.bodiesOf("output").filter(({ source }) => source);
  assert.deepEqual(placed.map(({ category, line, column }) => [category, line, column]),
    [["stdout", 2, 9], ["stdout", 3, 3], ["stderr", 4, 3]]);
  assert.ok(placed.every(({ source }) => source.path === client.path("a.asl")));
});

test("lines from 0, columns from 0 in UTF-16, and URIs", async (context) => {
  const line = "+!go <- .print(\"😀é\"); .print(2).";
  const client = await Debugger.launch(context, { "a.asl": `\uFEFF!go.\r\n${line}\r\n` }, {},
    { linesStartAt1: false, columnsStartAt1: false, pathFormat: "uri" });
  const source = { path: pathToFileURL(client.path("a.asl")).href };
  const set = await client.setBreakpointsRequest({ source, breakpoints: [{ line: 0 }] });
  assert.equal(set.body.breakpoints[0].line, 1);
  await client.start();
  await client.follow("next a:1");
  const [{ column, endColumn, source: { path } }] = client.frames;
  assert.deepEqual([line.slice(column, endColumn), path], [".print(2)", source.path]);
});

test("a file keeps the name that the editor has for it", async (context) => {
  const client = new Debugger(context, { "real/a.asl": hello["a.asl"] });
  fs.symlinkSync("real", client.path("link"));
  await client.hitBreakpoint({ program: "a.asl", cwd: client.path("real") },
    { path: client.path("link/a.asl"), line: 2 }, undefined, { line: 2 });
});

test("a program that does not load says where and why", async (context) => {
  const client = new Debugger(context, { "a.asl": "!go.\n+!go <- .print(1)\n+!b.\n" });
  await client.initializeRequest();
  const launch = (more) => client.launchRequest({ program: "a.asl", cwd: client.folder, ...more });
  await assert.rejects(launch(), /^Error: a\.asl:\d: /);
  assert.equal(client.output("stderr"), client.undebugged("a.asl").stderr);
  assert.equal(client.bodiesOf("output").at(-1).source.path, client.path("a.asl"));
  await assert.rejects(launch({ program: "absent.asl" }), /absent\.asl/);
  await assert.rejects(launch({ program: null }), /program is missing/);
  await assert.rejects(launch({ cwd: client.path("absent") }), /cannot run in/);
  await assert.rejects(launch({ args: ["--clock", "sundial"] }), /expected real or virtual/);
  await assert.rejects(launch({ args: ["--view"] }), /--view/);
  for (const args of ["--seed 1", ["--seed", 1]])
    await assert.rejects(launch({ args }), /args must be a list of strings/);
  client.write("launch.json", "{}");
  await assert.rejects(launch({ program: "launch.json" }), /launch\.json; name one \.mas2j/);
});

test("restart reads the files again, and keeps the breakpoints", async (context) => {
  const client = await Debugger.launch(context, hello);
  await client.breakAt("a.asl", 2);
  assert.equal(await client.start(), "a:2");
  client.write("a.asl", "!go.\n\n+!go <- .print(again).\n");
  await client.follow("restart a:3");
  assert.deepEqual(client.bodiesOf("terminated"), []);
  await client.follow("continue terminated");
  assert.equal(client.output(), "[a] again\n");
  client.write("a.asl", "+!go <- .\n(");
  await client.follow("restart terminated");
  assert.match(client.output("important"), /cannot restart: a\.asl:\d/);
});

test("a run without debugging stops nowhere, and gives its status", async (context) => {
  const client = await Debugger.launch(context, { "a.asl": "!go.\n+!go <- .fail." },
    { noDebug: true, stopOnEntry: true, args: ["--strict"] });
  await client.breakAt("a.asl", 2);
  await client.setExceptionBreakpointsRequest({ filters: ["unhandled", "end"] });
  assert.equal(await client.start(), "terminated");
  assert.deepEqual(client.bodiesOf("exited"), [{ exitCode: 1 }]);
});

for (const [kind, text] of Object.entries({
  "a loop": "!go(0).\n+!go(N) <- .print(N); !go(N + 1).",
  "a query": "!go.\n+!go <- .print(0); .range(N, 1, 1e15) & N < 0.",
  "a long wait": "!go.\n+!go <- .print(0); .wait(3600000).",
})) {
  test(`${kind} can be paused, and terminated`, async (context) => {
    const client = await Debugger.launch(context, { "a.asl": text });
    const printed = client.assertOutput("stdout", "[a] 0\n");
    await Promise.all([printed, client.configurationDoneRequest()]);
    await assert.rejects(client.stackTraceRequest({ threadId: 1 }), /is running/);
    assert.equal(await client.move("pause", { threadId: 1 }), "a:2");
    assert.equal(client.stopped.reason, "pause");
    await client.continueRequest({ threadId: 1 });
    await client.follow("terminate terminated");
    await client.disconnectRequest();
    assert.deepEqual(await client.exited, [0, null]);
  });
}

test("a breakpoint can be set while the program runs", async (context) => {
  const client = await Debugger.launch(context, endless);
  await client.configurationDoneRequest();
  const source = { path: client.path("a.asl") };
  assert.equal(await client.move("setBreakpoints", { source, breakpoints: [{ line: 2 }] }), "a:2");
});

test("the adapter ends when its editor goes away", async (context) => {
  for (const lines of [[], [2]]) {
    const client = await Debugger.launch(context, endless);
    await client.breakAt("a.asl", ...lines);
    await (lines.length > 0 ? client.start() : client.configurationDoneRequest());
    client.adapter.stdin.end();
    assert.deepEqual(await client.exited, [0, null]);
  }
  const client = await Debugger.launch(context, { "a.asl": "!go. +!go <- .print(1); !go." });
  await client.configurationDoneRequest();
  client.adapter.stdout.destroy();
  assert.deepEqual(await client.exited, [null, "SIGPIPE"]);
});

test("bad requests are refused, and the session goes on", async (context) => {
  const client = new Debugger(context, hello);
  const refuses = (command, given, why) => assert.rejects(client.send(command, given), why);
  await refuses("threads", {}, /initialize has to come before threads/);
  await refuses("initialize", { pathFormat: "postcode" }, /pathFormat must be/);
  await client.initializeRequest();
  await refuses("initialize", {}, /has come before/);
  await refuses("attach", {}, /cannot attach/);
  await refuses("restart", {}, /no program has been launched/);
  await refuses("next", { threadId: 1 }, /no program is running/);
  assert.equal((await client.breakAt("a.asl", 2))[0].verified, false);
  await client.launchRequest({ program: client.path("a.asl") });
  await refuses("launch", { program: client.path("a.asl") }, /launched already/);
  assert.equal(await client.start(), "a:2");
  const source = { path: client.path("a.asl") };
  await refuses("dance", {}, /no request named dance/);
  await refuses("next", {}, /threadId is missing/);
  await refuses("next", { threadId: "one" }, /threadId has the wrong type/);
  await refuses("stepIn", { threadId: 9 }, /no living agent has the number 9/);
  await refuses("stackTrace", { threadId: 1, startFrame: -1 }, /startFrame is out of range/);
  await refuses("scopes", { frameId: 99 }, /no frame has the number 99/);
  await refuses("variables", { variablesReference: 0 }, /no variable has the number 0/);
  await refuses("source", { sourceReference: 3 }, /no source has the number 3/);
  await refuses("exceptionInfo", { threadId: 1 }, /not stopped at a failure/);
  await refuses("evaluate", { expression: "+!a <- b.", context: "repl" }, /the console takes/);
  await refuses("evaluate", { expression: "+3", context: "repl" }, /expected a literal/);
  await refuses("setBreakpoints", { source, breakpoints: [{ line: 0 }] }, /there is no line 0/);
  await refuses("setBreakpoints", { source, breakpoints: 2 }, /must be a list/);
  await refuses("setBreakpoints", { breakpoints: [] }, /path is missing/);
  const deep = `${"[".repeat(100_000)}${"]".repeat(100_000)}`;
  for (const body of ["{", "[]", "{\"type\":\"request\"}", deep,
    `{"type":"request","seq":0,"command":"evaluate","arguments":{"expression":${deep}}}`])
    client.adapter.stdin.write(`Content-Length: ${body.length}\r\n\r\n${body}`);
  const [stale] = client.frames;
  await client.follow("restart a:2");
  await refuses("scopes", { frameId: stale.id }, /no frame has the number/);
  assert.equal(client.output("console").match(/skipped a message/g).length, 4);
  await client.follow("continue terminated");
  assert.equal(client.output(), "[a] hello\n");
});
