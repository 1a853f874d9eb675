// Breakpoints, steps and variables, as an editor gets them from `conatus dap`.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { Debugger, valuesOf } from "./debugging.js";
import { Editor, rangeOf } from "./support.js";

const shop = {
  "shop.asl": `price(tea, 2). price(cake, 5). cheap(Item) :- price(Item, P) & P < 3.
!open.

+!open
   <- .print(open);
      !sell(tea, First);
      // A comment.
      !sell(cake,
            Second);
      .print(First + Second).

+!sell(Item, Paid)
    : price(Item, Price)
   <- +sold(Item);
      Paid = Price * 2.
`,
};
const counter = {
  "count.asl": `!count.
+!count <- for (.range(N, 1, 6)) {
    .print(N);
  }
  .print(done).
`,
};

test("a breakpoint moves to the nearest formula, and stops with a stack", async (context) => {
  const client = await Debugger.launch(context, shop);
  const set = await client.breakAt("shop.asl", 1, 5, 7, 9, 11, 13, 15, 99);
  assert.deepEqual(set.map(({ line }) => line), [4, 5, 8, 8, 12, 12, 15, 15]);
  assert.ok(set.every(({ verified }) => verified));
  const [{ id }] = await client.breakAt("shop.asl", 14);
  assert.equal(await client.start(), "shop:14");
  assert.deepEqual(client.stopped,
    { reason: "breakpoint", threadId: 1, allThreadsStopped: true, hitBreakpointIds: [id] });
  assert.deepEqual(client.frames.map(({ name, line }) => [name.split(",")[0], line]),
    [["+!sell(tea", 14], ["+!open", 6]]);
  assert.equal(client.frames[0].source.path, client.path("shop.asl"));
  assert.deepEqual(valuesOf(await client.scope("Bindings")), { Item: "tea", Price: "2" });
  assert.equal(client.output(), "[shop] open\n");
  await client.follow("continue shop:14");
  assert.deepEqual(valuesOf(await client.scope("Bindings", client.frames[1])), { First: "4" });
  await client.breakAt("shop.asl");
  await client.follow("continue terminated");
  assert.deepEqual(client.bodiesOf("exited"), [{ exitCode: 0 }]);
});

test("steps go in, over, out and back", async (context) => {
  const client = await Debugger.launch(context, shop, { stopOnEntry: true });
  assert.equal(await client.start(), "shop:5");
  assert.equal(client.stopped.reason, "entry");
  await client.follow("next shop:6", "stepIn shop:14", "stepOut shop:8", "stepBack shop:15");
  assert.equal(await client.ask("sold(X)"), "X = tea");
  await client.follow("stepBack shop:14");
  assert.equal(await client.ask("sold(X)"), "false");
  await client.follow("stepBack shop:6", "stepBack shop:5");
  assert.equal(client.stopped.reason, "step");
  await assert.rejects(client.move("stepBack"), /shop has no earlier formula/);
  await client.follow("next shop:6", "next shop:8", "next shop:10", "next terminated");
  assert.equal(client.output(), "[shop] open\n[shop] 14\n");
});

test("a step follows its intention, into a failure plan, and the others are listed",
  async (context) => {
    const client = await Debugger.launch(context, {
      "a.asl": `!nap(long). !work. !chatter.
+!nap(Length) <- .wait(alarm).
+!work <- .print(1);
  !try;
  .print(3).
+!try <- .print(2);
  .fail.
-!try <- !mend;
  .print(mended).
+!mend <- .print(mending).
+!chatter <- for (.range(N, 1, 50)) { -+said(N) }.
`,
    });
    await client.breakAt("a.asl", 4);
    assert.equal(await client.start(), "a:4");
    assert.deepEqual(client.frames.map(({ name }) => name), [
      "+!work", "intention 1: waiting for alarm", "+!nap(long)", "intention 3: ready", "+!chatter",
    ]);
    assert.equal(client.frames[1].presentationHint, "label");
    assert.equal(await client.ask("Length", "hover", client.frames[2]), "long");
    await client.follow("stepIn a:6", "next a:7", "next a:8", "next a:9", "stepOut a:5");
  });

test("a step goes over a whole fork, whichever branch ends last", async (context) => {
  for (const fork of ["!quick |&| !slow", "!slow |&| !quick", "!slow ||| !quick"]) {
    const client = await Debugger.launch(context, {
      "a.asl": `!go. !chatter.
+!go <- ${fork};
  .print(after).
+!quick <- .print(quick).
+!slow <- .wait(10);
  .print(slow).
+!chatter <- for (.range(N, 1, 50)) { -+said(N) }.`,
    }, { stopOnEntry: true, args: ["--clock", "virtual"] });
    assert.equal(await client.start(), "a:2");
    await client.follow("next a:3");
  }
});

test("the end of a branch is no step, forwards or backwards", async (context) => {
  const client = await Debugger.launch(context,
    { "a.asl": "!go.\n+!go <- .print(a)\n  |&| .print(b);\n  .print(c)." }, { stopOnEntry: true });
  await client.start();
  await client.follow("stepIn a:2", "stepIn a:4", "stepBack a:3");
});

test("a plan that has no file shows its formula", async (context) => {
  const client = await Debugger.launch(context,
    { "a.asl": "!go. +!go <- .add_plan({ +!new <- .print(made) }); !new." }, { stopOnEntry: true });
  await client.start();
  await client.follow("next a:1", "stepIn a:0");
  assert.equal(client.frames[0].name, "+!new, at .print(made)");
});

test("conditions, hit counts and log points", async (context) => {
  const client = await Debugger.launch(context, counter);
  const stops = async () => {
    const seen = [];
    for (let move = "restart"; await client.move(move) !== "terminated"; move = "continue")
      seen.push(Number(await client.ask("N")));
    return seen;
  };
  await client.start();
  for (const [breakpoint, expected] of [
    [{ condition: "N mod 2 == 0 & .my_name(count)" }, [2, 4, 6]],
    [{ hitCondition: "2" }, [2]],
    [{ hitCondition: ">= 5" }, [5, 6]],
    [{ hitCondition: "% 3" }, [3, 6]],
    [{ condition: "N > 2", hitCondition: "2" }, [4]],
    [{ condition: "N < 3", logMessage: "N is {N}, twice {N * 2}, {.length([N])} {M}" }, []],
  ]) {
    await client.breakAt("count.asl", { line: 3, ...breakpoint });
    assert.deepEqual(await stops(), expected, JSON.stringify(breakpoint));
  }
  assert.deepEqual(client.output("console").split("\n").filter((line) => line.includes("N is")), [
    "[count] N is 1, twice 2, 1 <M has no value here>",
    "[count] N is 2, twice 4, 1 <M has no value here>",
  ]);
});

test("a breakpoint that is wrong says why", async (context) => {
  const client = await Debugger.launch(context,
    { "count.asl": `{ include("facts.asl") } ${counter["count.asl"]}`, "facts.asl": "fact." });
  const set = [
    ...await client.breakAt("count.asl", { line: 3, condition: "N >" },
      { line: 3, hitCondition: "often" }),
    ...await client.breakAt("facts.asl", 1),
    ...await client.breakAt("absent.asl", 1),
    ...(await client.setFunctionBreakpointsRequest({ breakpoints: [{ name: "count" }] }))
      .body.breakpoints,
  ];
  assert.ok(set.every(({ verified }) => !verified));
  [/cannot read/, /expected a hit count/, /this file has none/, /no agent has loaded/,
    /expected an event such as/].forEach((why, index) => assert.match(set[index].message, why));
  await client.breakAt("count.asl", { line: 3, condition: ".abolish(fact)" });
  assert.equal(await client.start(), "count:3");
  assert.match(client.output("console"), /cannot be tested: .abolish\(fact\) may have an effect/);
  assert.equal(await client.ask("fact"), "true");
});

test("a breakpoint waits for a file that the run loads later", async (context) => {
  const client = await Debugger.launch(context, {
    "boss.asl": "!go. +!go <- .create_agent(helper, \"helper.asl\").",
    "helper.asl": "!go.\n\n+!go <- .kill_agent(helper).",
  });
  const [{ id, verified, reason }] = await client.breakAt("helper.asl", 2);
  assert.deepEqual([verified, reason], [false, "pending"]);
  assert.equal(await client.start(), "helper:3");
  assert.deepEqual(client.bodiesOf("breakpoint"),
    [{ reason: "changed", breakpoint: { id, verified: true, line: 3 } }]);
  assert.deepEqual(client.bodiesOf("thread").at(-1), { reason: "started", threadId: 2 });
  await client.follow("next terminated");
});

test("an event's breakpoint stops with or without a plan", async (context) => {
  const client = await Debugger.launch(context, shop);
  await client.setFunctionBreakpointsRequest({ breakpoints: [
    { name: "+!sell(What, _)", condition: "not cheap(What)" },
  ] });
  assert.equal(await client.start(), "shop:12");
  assert.equal(client.stopped.reason, "function breakpoint");
  assert.match(client.stopped.description, /event \+!sell\(cake,/);
  await client.setFunctionBreakpointsRequest({ breakpoints: [{ name: "+!absent" }] });
  await client.ask("!absent(1)");
  await client.follow("continue shop:0");
  assert.equal(client.frames[0].name, "event +!absent(1)");
});

test("a failure stops where it happened", async (context) => {
  const client = await Debugger.launch(context, {
    "a.asl": `!go.
+!go <- !try(1);
  Left = 0;
  ?stock(Left).
+!try(N) <- N > 1.
-!try(N) <- .print(handled).
`,
  });
  const failure = async () => (await client.exceptionInfoRequest({ threadId: 1 })).body;
  await client.setExceptionBreakpointsRequest(
    { filters: ["unhandled"], filterOptions: [{ filterId: "handled", condition: "N == 1" }] });
  assert.equal(await client.start(), "a:5");
  assert.equal(client.stopped.reason, "exception");
  assert.deepEqual(await failure(), { exceptionId: "constraint_failed",
    description: "(1 > 1) does not hold", breakMode: "always" });
  await client.follow("next a:6", "continue a:4");
  assert.deepEqual(await failure(), { exceptionId: "test_goal_failed",
    description: "the test goal ?stock(0) has no answer", breakMode: "unhandled" });
  assert.equal(await client.ask("Left"), "0");
  await assert.rejects(client.ask(".drop_all_intentions"), /at a failure/);
  await client.follow("reverseContinue a:5", "continue a:4", "stepBack a:4");
  await client.ask("+stock(0)");
  await client.follow("continue terminated");
  assert.doesNotMatch(client.output("stderr"), /has no answer/);
});

test("a question with no answer is no failure to stop at", async (context) => {
  const client = await Debugger.launch(context, {
    "a.asl": `!go. +!go <- .send(a, askOne, price(_), Answer); .print(Answer).
+?price(_) <- .fail.`,
  });
  await client.setExceptionBreakpointsRequest({ filters: ["unhandled"] });
  assert.equal(await client.start(), "terminated");
  assert.equal(client.output(), "[a] false\n");
});

test("reverse continue finds each earlier breakpoint, and then the start", async (context) => {
  const client = await Debugger.launch(context, {
    "a.asl": `!count(1).
+!count(N) : N <= 4000
  <- -+at(N);
     !count(N + 1).
+!count(_) <- .print(done).
`,
  });
  await client.setExceptionBreakpointsRequest({ filters: ["end"] });
  assert.equal(await client.start(), "a:0");
  assert.equal(client.stopped.reason, "end");
  await assert.rejects(client.ask("+late"), /the run has ended/);
  await client.breakAt("a.asl", { line: 4, condition: "at(7) | at(3999)" });
  for (const expected of ["3999", "7"]) {
    await client.follow("reverseContinue a:4");
    assert.deepEqual([client.stopped.reason, await client.ask("N")], ["breakpoint", expected]);
  }
  await client.follow("reverseContinue a:2");
  assert.equal(client.stopped.reason, "entry");
  await assert.rejects(client.move("reverseContinue"), /as far back/);
  await client.breakAt("a.asl");
  await client.follow("continue a:0", "continue terminated");
  assert.equal(client.output(), "[a] done\n");
  assert.equal(client.output("stderr"), "");
});

test("a hit keeps its number when the run comes there again", async (context) => {
  const client = await Debugger.launch(context, counter);
  await client.breakAt("count.asl", { line: 3, hitCondition: "3" }, 5);
  await client.start();
  await client.follow("stepBack count:2", "stepBack count:3", "continue count:3");
  assert.equal(await client.ask("N"), "3");
  await client.follow("continue count:5", "reverseContinue count:3");
  assert.equal(await client.ask("N"), "3");
});

test("the console asks and tells, and a hover only asks", async (context) => {
  const client = await Debugger.launch(context, shop);
  await client.breakAt("shop.asl", 15);
  await client.start();
  for (const [typed, expected] of Object.entries({
    "Item": "tea", "Price * 10": "20", "cheap(Item)": "true", "?price(Item, P).": "P = 2",
    "price(I, P)": "I = tea, P = 2\nI = cake, P = 5", "price(ale, _)": "false",
    ".findall(I, price(I, _), L)": "L = [tea,cake]", ".member(X, [_, f(Y)])": "true\nX = f(Y)",
  })) assert.equal(await client.ask(typed), expected);
  assert.match(await client.ask(".range(N, 1, 1e9)"), /N = 50\nand more$/);
  assert.equal(await client.ask("price", "hover"), "price(tea,2) and 1 more");
  assert.equal(await client.ask("price(I, _)", "watch"), "I = tea; I = cake");
  await assert.rejects(client.ask("tea", "hover"), /no belief named tea/);
  await assert.rejects(client.ask("Paid", "hover"), /Paid has no value here/);
  await assert.rejects(client.ask("price("), /cannot read/);
  await assert.rejects(client.ask(".prnit(1)"), /unknown internal action/);
  for (const effect of [".abolish(price(_, _))", "math.random", "sold(_) & .print(x)"])
    await assert.rejects(client.ask(effect, "watch"), /may have an effect/);
  await client.ask(".print(Item)");
  assert.match(client.output("console"), /^\[shop\] tea$/m);
  await client.ask("-price(cake, _)");
  await client.ask("+price(cake, Price + 8)");
  await client.follow("continue shop:15", "stepBack shop:14");
  assert.equal(await client.ask("Price"), "10");
  await client.breakAt("shop.asl");
  await client.follow("continue terminated");
  assert.equal(client.output(), "[shop] open\n[shop] 24\n");
});

const large = {
  "a.asl": `open[source(ann)]. ~late.
!go.
+!go <- for (.range(N, 1, 12000)) { +item(N) }
  .findall(N, item(N), All); Order = order(tea, [milk | More])[urgent];
  .print(ready).
`,
};

test("every kind of query may be typed as in the console", async (context) => {
  const client = await Debugger.launch(context,
    { "a.asl": "n(1). n(2). ~n(3). shop::n(4).\n!go(1). !go(2).\n+!go(N) <- .print(N)." });
  await client.breakAt("a.asl", { line: 3, condition: "?n(N) & N > 1. // the second" });
  await client.start();
  assert.equal(await client.ask("N.", "watch"), "2");
  assert.equal(await client.ask(".findall(X, n(X), All)"), "All = [1,2]");
  assert.equal(await client.ask("shop::n", "hover"), "shop::n(4)");
  assert.equal(await client.ask("~n", "hover"), "~n(3)");
});

test("a watch does not reach a rule with an effect through a variable", async (context) => {
  const client = await Debugger.launch(context, {
    "a.asl": "n(1). luck(X) :- .random(X). many(Query) :- .count(Query) > 1.\n"
      + "!go. +!go <- Known = n(_);\n.print(math.random).",
  }, { args: ["--seed", "1"] });
  await client.breakAt("a.asl", 3);
  await client.start();
  for (const watch of [".count(_)", ".count(_[source(self)], N)", ".findall(Q, Q, L)", "many(_)"])
    await assert.rejects(client.ask(watch, "watch"), /may have an effect/, watch);
  assert.equal(await client.ask(".count(Known) + 1", "watch"), "2");
  assert.equal(await client.ask(".max([1, 2], Most)", "watch"), "Most = 2");
  await client.follow("continue terminated");
  assert.equal(client.output(), client.undebugged("a.asl", "--seed", "1").stdout);
});

test("a query sees a percept that the agent has not used, and the run is the same",
  async (context) => {
    const client = await Debugger.launch(context, {
      "p.mas2j": "MAS p { environment: world(\"w.toml\") agents: ann; }",
      "w.toml": "version = 2\nobjects = [{ class = \"actor\", name = \"ann\", at = [3, 4] }]",
      "ann.asl": `far(X) :- world::at(ann, X, _) & X > 2.
!go.
+!go <- .print(one);
  .print(two);
  ?world::at(ann, _, Y); .print(Y).`,
    }, { args: ["--clock", "virtual"] });
    await client.breakAt("ann.asl", 5);
    await client.start();
    await client.follow("stepBack ann:4", "stepBack ann:3");
    assert.equal(await client.ask("world::at(ann, X, Y)", "watch"), "X = 3, Y = 4");
    assert.equal(await client.ask("far(X)"), "X = 3");
    await client.follow("continue ann:5", "continue terminated");
    assert.equal(client.output(), "[ann] one\n[ann] two\n[ann] 4\n");
    assert.equal(client.output("stderr"), "");
  });

test("Copy Value gives the whole value of a row, as VS Code asks for it", async (context) => {
  const client = await Debugger.launch(context, {
    "a.asl": "sold(tea). !go.\n+!go <- Item = f(tea); .findall(N, .range(N, 1, 1000), All);\n"
      + ".print(Item, All).",
  });
  await client.breakAt("a.asl", 3);
  await client.start();
  const copy = (row) => client.ask(row.evaluateName ?? row.value, "clipboard");
  const bindings = await client.scope("Bindings");
  const [item, all] = ["Item", "All"].map((name) => bindings.find((each) => each.name === name));
  assert.equal(item.evaluateName, "Item");
  assert.equal(await copy(item), "f(tea)");
  assert.equal(await copy((await client.children(item))[0]), "tea");
  assert.equal(await copy((await client.scope("Beliefs"))[0]), "sold(tea)");
  assert.match(all.value, /…$/);
  assert.equal(JSON.parse(await copy(all)).length, 1000);
  assert.equal(await client.ask("sold(What)", "clipboard"), "What = tea");
});

test("terms open, and an editor that pages gets the page it asks for", async (context) => {
  const client = await Debugger.launch(context, large, {}, { supportsVariablePaging: true });
  await client.breakAt("a.asl", 5);
  await client.start();
  const [all, order] = await client.scope("Bindings");
  assert.ok(all.value.length < 3000);
  assert.equal(all.indexedVariables, 12000);
  const page = { filter: "indexed", start: 11998, count: 100 };
  assert.deepEqual(valuesOf(await client.children(all, page)), { 11998: "2", 11999: "1" });
  assert.deepEqual(await client.children(all, { filter: "named" }), []);
  const parts = await client.children(order);
  assert.deepEqual(parts.map(({ name }) => name), ["0", "1", "annotations"]);
  assert.deepEqual((await client.children(parts[1])).map(({ name }) => name), ["0", "tail"]);
  const beliefs = await client.scope("Beliefs");
  assert.deepEqual(valuesOf(beliefs),
    { "item/1": "item(12000) and 11999 more", "open/0": "open[source(ann)]", "~late/0": "~late" });
  assert.deepEqual(valuesOf(await client.children(beliefs[0], page)),
    { 11998: "item(2)", 11999: "item(1)" });
  await client.ask("!later");
  assert.deepEqual(valuesOf(await client.scope("Events")), { 0: "+!later" });
});

test("an editor that does not page gets ranges", async (context) => {
  const client = await Debugger.launch(context, large);
  await client.breakAt("a.asl", 5);
  await client.start();
  const ranges = await client.children((await client.scope("Beliefs"))[0]);
  assert.deepEqual(ranges.map(({ name }) => name), ["[0..9999]", "[10000..11999]"]);
  const rows = await client.children((await client.children(ranges[1])).at(-1));
  assert.deepEqual([rows.length, rows.at(-1).value], [100, "item(1)"]);
});

test("a deep intention comes a page at a time", async (context) => {
  const client = await Debugger.launch(context, {
    "a.asl": "!down(5000).\n+!down(0) <- .print(bottom).\n+!down(N) <- !down(N - 1); true.",
  });
  await client.breakAt("a.asl", 2);
  await client.start();
  const { body } = await client.stackTraceRequest({ threadId: 1, startFrame: 4999, levels: 20 });
  assert.equal(body.totalFrames, 5001);
  assert.deepEqual(body.stackFrames.map(({ name }) => name), ["+!down(4999)", "+!down(5000)"]);
});

test("a built-in library has a source, and takes breakpoints", async (context) => {
  const client = await Debugger.launch(context, {
    "a.asl": `{ include("conatus/testing.asl") }
!go.
+!go <- !assert_true(true); !assert_true(true).`,
  }, { stopOnEntry: true });
  await client.start();
  await client.move("stepIn");
  const [{ source, line }] = client.frames;
  const { content } = (await client.sourceRequest(
    { source, sourceReference: source.sourceReference })).body;
  assert.match(content, /\+!assert_true/);
  await client.follow("stepOut a:3");
  await client.setBreakpointsRequest({ source, breakpoints: [{ line }] });
  await client.follow(`continue a:${line}`);
});

test("a library's breakpoint from an earlier run is found by its name", async (context) => {
  const client = await Debugger.launch(context,
    { "a.asl": "{ include(\"conatus/testing.asl\") }\n!go.\n+!go <- !assert_true(true)." });
  const library = fs.readFileSync(new URL("../../agents/testing.asl", import.meta.url), "utf8");
  const line = rangeOf(library, "+!assert_true").start.line + 1;
  const source = { name: "testing.asl", path: "conatus/testing.asl", sourceReference: 7 };
  await client.setBreakpointsRequest({ source, breakpoints: [{ line }] });
  assert.equal(await client.start(), `a:${line}`);
  assert.equal(client.frames[1].column, "+!go <- !".length);
});

test("a breakpoint works in the language server's copy of a library", async (context) => {
  const source = "{ include(\"conatus/testing.asl\") }\n!go.\n+!go <- !assert_true(true).";
  const editor = await Editor.start(context, { "a.asl": source });
  await editor.open("a.asl");
  const [{ uri, range }] =
    await editor.ask("definition", "a.asl", rangeOf(source, "assert_true").start);
  const client = await Debugger.launch(context, { "a.asl": source });
  fs.symlinkSync(path.join(editor.folder, "cache"), client.path("cache"));
  const copy = fileURLToPath(uri);
  await client.setBreakpointsRequest(
    { source: { path: copy }, breakpoints: [{ line: range.start.line + 1 }] });
  assert.equal(await client.start(), `a:${range.start.line + 1}`);
  assert.equal(client.frames[0].source.path, copy);
});
