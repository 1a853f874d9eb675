// A System in Node, with actions and environments in JavaScript.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { folderWith } from "../browser/support.js";
import { native, web } from "./support.js";

const { Code, ConatusError, Environment, Literal, literal, System, toSource, Variable } =
  await import(join(web, "index.js"));

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

/** With one agent, ann. `lines` has what is printed, and `problems` the rest. */
async function systemOf(source, declare = () => {}, options = {}) {
  const system = await System.create(options);
  Object.assign(system, { lines: [], problems: [] });
  system.onPrint((_, line) => system.lines.push(line));
  system.onProblem((problem) => system.problems.push(problem));
  declare(system);
  system.addSource("ann.asl", source);
  system.addAgent("ann", "ann.asl");
  return system;
}

async function printedBy(source, declare, options) {
  const system = await systemOf(source, declare, options);
  await system.run();
  assert.deepEqual(system.problems, []);
  return system.lines;
}

async function isCollected(reference) {
  for (let tries = 0; tries < 20 && reference.deref(); ++tries) {
    await sleep(5);
    collectGarbage();
  }
  return !reference.deref();
}

test("terms come back as they went, and their text reads back", async () => {
  const system = await systemOf("");
  const decorated =
    new Literal("at", [1], { annotations: [literal("a")], isNegated: true, space: "s" });
  const texts = ["", "\uFEFFa\0\"b\" \\ \n 😀", "x). !evil(", "it's"];
  for (const term of [1.5, -1e300, 2 ** 53, true, false, [], [[1], "a"], decorated, ...texts,
    ...texts.map((text) => literal(text || "a", text)), literal("Upper"), literal("not"),
      literal("a.b"),
    JSON.parse('{"age": 3, "__proto__": [1]}')]) {
    system.setBelief("ann", literal("holds", [term]));
    assert.deepEqual(system.query("ann", "holds(X)"), [{ X: [term] }]);
    assert.deepEqual(system.parse(toSource(term)), term);
  }
  const handle = new Map();
  for (const term of [Infinity, -Infinity, NaN, null, handle]) {
    system.setBelief("ann", literal("holds", term));
    assert.equal(system.query("ann", literal("holds", new Variable("X")))[0].X, term);
  }
  assert.equal(system.query("ann", literal("holds", handle)).length, 1);
  assert.deepEqual(system.query("ann", literal("holds", new Map())), []);
});

test("bad input is refused with its cause, and the system goes on", async () => {
  const system = await systemOf("ok.");
  system.addSource("b.asl", "+!go <- a(.");
  const loop = [];
  loop.push(loop);
  for (const [call, cause] of [
    [() => system.addBelief("ann", "open(door)"), /only data/],
    [() => system.addBelief("bob", literal("a")), /no agent named bob/],
    [() => system.addBelief(7, literal("a")), /expected a name/],
    [() => system.addBelief("ann", literal("a", undefined)), /undefined is not a term/],
    [() => system.addBelief("ann", literal("a", 2n ** 53n + 1n)), /would be rounded/],
    [() => system.addBelief("ann", literal("a", "\uD800")), /surrogate/],
    [() => system.addBelief("ann", literal("a", loop)), /1000 deep/],
    [() => system.query("ann", "a("), /never closed/],
    [() => system.addAgent("bob", "b.asl"), /b\.asl:1:/],
    [() => system.action("no signature", () => {}), /no signature/],
    [() => system.action("a.b", async function* () {}), /not both/],
    [() => system.setLimit("dept", 1), /no limit named dept/],
    [() => system.step(NaN), /finite number/],
    [() => system.step(16, 4), /a budget is/],
    [() => system.setEnvironment(new Lamp()), /give the class/],
    [() => new System(), /System\.create/],
    [() => system.restore(new Uint8Array(50)), /snapshot/],
    [() => system.loadProject("absent.mas2j"), /absent\.mas2j/],
  ]) assert.throws(call, cause);
  assert.deepEqual(system.query("ann", "ok"), [{}]);
  await assert.rejects(System.create({ clok: "real" }), /no option clok/);
  assert.equal((await System.create({ wasm: relative(".", join(web, "conatus.wasm")) })).now, 0);
  await assert.rejects(System.create({ seed: -1 }), /a seed is/);
  await assert.rejects(System.create({ wasm: "file:///absent.wasm" }), /cannot load .*absent/);
  system.close();
  assert.throws(() => system.now, { name: "ConatusError", message: /closed/ });
});

test("plain actions and functions", async () => {
  const thrown = new RangeError("too hot");
  const system = await systemOf(`mood(fine). !go.
    +!go <- my.split(7, A, B); my.sum(1, 2, 3); my.mood(M); .print([A, B, M, my.twice(4)]);
      for (.member(G, [no, none, throws, promise, short])) { !try(G) }.
    +!try(no) <- my.no. +!try(none) <- my.none(_). +!try(throws) <- my.throws.
    +!try(promise) <- my.promise. +!try(short) <- my.short(_, _).
    -!try(G)[error_msg(M)] <- .print(G, ": ", M).`, (system) => {
    system.action("my.split(+N, -A, -B)", (n) => [n - 1, 1]);
    system.action("my.sum(+N...)", (all, context) => context.print(`${context.agent} ${all}`));
    system.action("my.mood(-M)", (context) => context.query("mood(M)")[0].M, { touches: "local" });
    system.function("my.twice(+N)", (n) => 2 * n);
    system.action("my.no", () => false);
    system.action("my.none(-X)", () => null);
    system.action("my.throws", () => { throw thrown; });
    system.action("my.promise", () => Promise.resolve());
    system.action("my.short(-A, -B)", () => [1]);
  });
  assert.equal(await system.run(), "idle");
  const patterns = [/^ann 1,2,3$/, /^\[6,1,fine,8\]$/, /^no: /, /^none: /, /RangeError: too hot/,
    /gave a promise/, /has 2 outputs/];
  assert.equal(system.lines.length, patterns.length);
  patterns.forEach((pattern, index) => assert.match(system.lines[index], pattern));
  assert.equal(system.exceptions[0], thrown);
});

test("a generator makes only the answers that are needed, and is closed", async () => {
  const made = [];
  const lines = await printedBy("!go. +!go : my.count(N) & N > 2 <- .print(N).", (system) => {
    system.action("my.count(-N)", function* (context) {
      try {
        for (let n = 1; ; ++n) yield made.push(context.agent);
      } finally {
        made.push("closed");
      }
    });
  });
  assert.deepEqual([lines, made], [["3"], ["ann", "ann", "ann", "closed"]]);
});

test("async actions overlap, keep their order, time out and are cancelled", async () => {
  const ended = [];
  let isAborted = false;
  const lines =
    await printedBy(`!ask(60). !ask(1). !late. +!ask(T) <- my.ask(T, A, B); .print(A, B).
    +!late <- my.late. -!late[error(timeout)] <- .print(late); !!never; !drop.
    +!never <- my.never.
    +!drop : .intend(never) <- for (.range(_, 1, 3000)) {}; .drop_intention(never).
    +!drop <- !drop.`, (system) => {
    system.action("my.ask(+T, -A, -B)", async (time, context) => {
      ended.push(await sleep(time, time));
      assert.throws(() => context.now, /before any await/);
      return [context.agent, time];
    });
    system.action("my.late", async () => { throw new DOMException("slow", "TimeoutError"); });
    system.action("my.never", ({ signal }) => new Promise(() => {
      signal.onabort = () => (isAborted = true);
    }), { kind: "async" });
  });
  assert.deepEqual([ended, lines, isAborted], [[1, 60], ["ann60", "ann1", "late"], true]);
});

test("on the real clock, other code runs meanwhile, and can pause the run", async () => {
  const system = await systemOf("!go. +!go <- .wait(600000). +!hi <- .print(hi).", undefined,
    { clock: "real" });
  const running = system.run();
  await assert.rejects(system.run(), /while the system is running/);
  await sleep(20);
  system.onPrint(() => system.pause());
  system.addGoal("ann", literal("hi"));
  assert.equal(await running, "paused");
  assert.equal(await system.run(system.now + 30), "on_time");
  const last = system.run();
  system.close();
  assert.equal(await last, "stopped");
});

test("steps, metrics, rows and a listener's exception", async () => {
  const rows = [];
  const system = await systemOf(`!go. +!go <- .wait(100); conatus.metric(m, 2);
    conatus.record(r(a(1))); .wait(100); .print(x); .stopMAS(0, 3).`, undefined, { clock: "game" });
  system.onRow((agent, row) => rows.push(`${agent} ${row}`));
  for (const budget of [undefined, { cycles: 1000 }, { milliseconds: 5000 }])
    system.step(60, budget);
  assert.deepEqual([system.now, system.metrics, rows], [180, { m: 2 }, ["ann r(a(1))"]]);
  const cause = new Error("mine");
  system.onPrint(() => { throw cause; });
  assert.throws(() => system.step(1000),
    (error) => error instanceof ConatusError && error.cause === cause);
  assert.equal(system.exitStatus, 3);
});

class Lamp extends Environment {
  waiting = new Map();
  guests = new Set();

  constructor(world, delay) {
    super(world);
    this.delay = delay;
    this.same = this.guests;
  }

  joined(agent) {
    this.guests.add(agent);
  }

  act(agent, action, done) {
    if (!action.is("light", 0)) throw new Error(`no ${action}`);
    this.waiting.set(agent, done);
    this.world.wakeAfter(this.delay, agent);
  }

  woken(agent) {
    this.world.addPercept(literal("lit", this.world.now, this.world.random()), agent);
    this.waiting.get(agent).succeed();
  }
}

test("an environment and a state go through a snapshot, to another system", async () => {
  const source =
    `!go. +!go <- my.count(_); light; ?lit(T, R); my.count(N); .print([T, N]); .print(R); dim.
    -!go[env_failure_reason(Why)] <- .print(Why).`;
  const declare = (system) => {
    let count = 0;
    system.action("my.count(-N)", () => ++count);
    system.state("my.count", () => count, (saved) => (count = saved));
    system.setEnvironment(Lamp, 500);
  };
  const [first, second] = [await systemOf(source, declare), await systemOf("", declare)];
  assert.equal(await first.run(200), "on_time");
  second.restore(first.save());
  await Promise.all([first.run(), second.run()]);
  assert.deepEqual([first.lines[0], first.lines[2]], ["[500,2]", "Error: no dim"]);
  assert.deepEqual(second.lines, first.lines);
  const lamp = second.currentEnvironment;
  assert.deepEqual([lamp.guests, lamp.same === lamp.guests], [new Set(["ann"]), true]);
  lamp.opened = new Date();
  assert.throws(() => second.save(), /holds a Date/);
});

const acting = (act) => (system) => system.setEnvironment(class extends Environment {
  act = act;
});

test("a run waits for an async act, and the virtual clock stands still meanwhile", async () => {
  const slowly = acting(async (_, action, done) => {
    await sleep(action.args[0]);
    if (action.name === "jam") throw new Error("jammed");
    done.succeed();
  });
  const source = `!go. +!go <- fetch(30); .print(fetched); jam(10).
    -!go[env_failure_reason(Why)] <- .print(Why).`;
  for (const clock of ["virtual", "real"]) {
    const system = await systemOf(source, slowly, { clock });
    assert.equal(await system.run(), "idle");
    assert.deepEqual([system.lines, system.problems], [["fetched", "Error: jammed"], []]);
  }

  const system = await systemOf(
    `${source} !other. +!other <- fetch(5); .wait(1); .print(later).`, slowly);
  const running = system.run();
  assert.throws(() => system.save(), /async act is under way/);
  const polling = setInterval(() => system.query("ann", "true"), 1);
  await running.finally(() => clearInterval(polling));
  assert.deepEqual([system.lines, system.now], [["fetched", "Error: jammed", "later"], 1]);
});

test("an async act that never ends does not hold a run that has no use for it", async () => {
  const never = acting(() => new Promise(() => {}));
  assert.deepEqual(await printedBy(
    "!go. +!go <- hang. !drop. +!drop <- .wait(0); .drop_intention(go); .print(dropped).",
    never, { clock: "real" }), ["dropped"]);
  const system = await systemOf("!go. +!go <- hang.", never);
  for (const [end, progress] of [["pause", "paused"], ["close", "stopped"]]) {
    const running = system.run();
    await sleep(10);
    system[end]();
    assert.equal(await running, progress);
  }
});

test("an environment's mistake is told, also after its action has ended", async () => {
  for (const [act, cause] of [
    [(_, __, done) => done.fail(), /the action failed/],
    [(_, __, done) => done.fail(new Error("jammed")), /jammed/],
    [(_, __, done) => { done.succeed(); throw new Error("late"); }, /late/],
  ]) {
    const system = await systemOf("!go. +!go <- push.", acting(act));
    await system.run();
    assert.match(system.problems.map(({ message }) => message).join(), cause);
  }
});

test("a project names an environment, from given files or the machine's", async (t) => {
  const files = { "m.mas2j": "MAS m { environment: lamp(40) agents: a; }",
    "a.asl": "!go. +!go <- light. +lit(T, _) <- .print(T)." };
  const folder = folderWith(t, files);
  for (const [options, path] of [[{ files }, "m.mas2j"], [{}, folder]]) {
    assert.deepEqual(await printedBy("", (system) => {
      system.environment("lamp(+Delay)", Lamp);
      system.loadProject(path);
    }, options), ["40"]);
  }
});

test("the native program restores a system's snapshot", async (t) => {
  const folder = folderWith(t);
  const system = await systemOf("!go. +!go <- .wait(100); .print(math.random).", undefined,
    { seed: 2n ** 64n - 1n });
  system.addBelief("ann", new Code("{ warm :- sun }"));
  await system.run(50);
  writeFileSync(join(folder, "s.snapshot"), system.save());
  await system.run();
  assert.equal(native(folder, "run", "--restore", "s.snapshot").stdout,
    `[ann] ${system.lines[0]}\n`);
});

test("objects that agents let go of are freed, and so is a dropped system", async () => {
  const made = [];
  const use = async () => {
    const system = await systemOf(
      "!go. +!go <- my.make(K); +kept(K); for (.range(_, 1, 1000)) { my.make(X); -+last(X) }.",
      (own) =>
        own.action("my.make(-X)", () => made[made.push(new WeakRef(new Set([own]))) - 1].deref()));
    await system.run();
    assert.ok(await isCollected(made[1]));
    assert.equal(system.query("ann", "kept(K)")[0].K, made[0].deref());
  };
  await use();
  assert.ok(await isCollected(made[0]));
});

test("a program that takes too much fails its goal, and the system goes on", async () => {
  const system =
    await systemOf(`!go. +!go <- !grow([]). +!grow(L) <- .concat(L, [1 | L], M); !grow(M).
    -!go[error(Kind)] <- .print(Kind).`);
  await system.run();
  assert.deepEqual(system.lines, ["over_limit"]);
});
