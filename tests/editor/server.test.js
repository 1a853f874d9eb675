// What an editor gets from `conatus lsp`.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";

import { conatus, Editor, rangeOf } from "./support.js";

const waiter = `{include("kitchen.asl")}
price(tea, 3).
cheap(Item) :- price(Item, Price) & Price < 5.
!serve(tea).

// Brings what was ordered.
+!serve(Item) : cheap(Item) <- .print("naïve 😀😀 日本"); !cook(Item); ?price(Item, _).
+!serve(_) <- .send(guest, achieve, leave).
`;
const kitchen = "+!cook(Dish) <- .print(math.abs(-1), Dish).\n";
const guest = "!visit.\n+!visit <- .send(waiter, achieve, serve(cake)).\n+!leave.\n";
const project = {
  "bar.mas2j": "MAS bar { agents: waiter; guest; }",
  "src/agt/waiter.asl": waiter,
  "src/agt/kitchen.asl": kitchen,
  "src/agt/guest.asl": guest,
};
const [, waiterFile, kitchenFile, guestFile] = Object.keys(project);

async function atWaiter(context, text = waiter) {
  const editor = await Editor.start(context, project);
  editor.diagnostics = await editor.open(waiterFile, text);
  return editor;
}

const sorted = (locations) => [...locations].sort((one, other) =>
  one.uri.localeCompare(other.uri) || one.range.start.line - other.range.start.line);

for (const [ends, lineEnd] of [["LF", "\n"], ["CRLF", "\r\n"], ["CR", "\r"]]) {
  test(`places are right after emoji, with ${ends}`, async (context) => {
    const text = waiter.replaceAll("\n", lineEnd);
    const editor = await atWaiter(context, text);
    assert.deepEqual(editor.diagnostics, []);
    const price = rangeOf(text, "price", { after: "?" });
    for (const position of [price.start, price.end]) {
      assert.deepEqual(await editor.ask("definition", waiterFile, position),
        [{ uri: editor.uri(waiterFile), range: rangeOf(text, "price") }]);
    }
    const misspelt = text.replace("!cook(Item)", "!cok(Item)");
    const found = (await editor.change(waiterFile, misspelt)).find(
      ({ code }) => code === "unknown-goal");
    assert.deepEqual(found.range.start, rangeOf(misspelt, "cok").start);
    assert.match(found.message, /help: did you mean .*cook/);
    assert.equal(found.source, "conatus");
  });
}

test("a broken file gets each error, and keeps its other features", async (context) => {
  const text = `+!one <- .print("😀", ).\n${waiter}+!two <- .sort([a], .\n`;
  const editor = await atWaiter(context, text);
  const errors = editor.diagnostics.filter(({ severity }) => severity === 1);
  assert.deepEqual(errors.map(({ range }) => range.start.line), [0, 9]);
  const [definition] = await editor.ask("definition", waiterFile, rangeOf(text, "cook").start);
  assert.equal(definition.uri, editor.uri(kitchenFile));
  const help = await editor.ask("hover", waiterFile, rangeOf(text, "sort").start);
  assert.match(help.contents.value, /Sorts a list/);
  assert.deepEqual(await editor.change(waiterFile, waiter), []);
});

test("unsaved text counts for other files, until it is closed", async (context) => {
  const editor = await atWaiter(context);
  const afterRenaming = editor.next(waiterFile);
  await editor.open(kitchenFile, kitchen.replace("cook", "bake"));
  assert.deepEqual((await afterRenaming).map(({ code }) => code), ["unknown-goal"]);
  const afterClosing = editor.next(waiterFile);
  await editor.close(kitchenFile);
  assert.deepEqual(await afterClosing, []);
});

test("a file that is not open gets its findings, and loses them", async (context) => {
  const editor = await atWaiter(context);
  for (const [text, count] of [[`${kitchen}+!oops <- (.`, 1], [kitchen, 0]]) {
    editor.write(kitchenFile, text);
    const list = editor.next(kitchenFile);
    await editor.connection.sendNotification("workspace/didChangeWatchedFiles", { changes: [] });
    assert.equal((await list).length, count);
  }
});

test("a stray file does not take what it includes out of its project", async (context) => {
  const editor = await atWaiter(context);
  await editor.open("scratch.asl", "{include(\"src/agt/waiter.asl\")}");
  const [plan] = await editor.ask("definition", waiterFile, rangeOf(waiter, "leave").start);
  assert.equal(plan.uri, editor.uri(guestFile));
});

test("a project file, and a document that is no file, get diagnostics", async (context) => {
  const editor = await Editor.start(context, project);
  const text = "/* 😀 */ MAS bar { agents: waiter; guest; chef; }";
  assert.deepEqual((await editor.open("bar.mas2j", text)).map(({ range }) => range),
    [rangeOf(text, "chef")]);
  const [found] = await editor.open("untitled:Untitled-1", "!g. +!g <- .prnt(1).");
  assert.match(found.message, /did you mean \.print/);
});

test("a goal leads to each of its plans, in any agent", async (context) => {
  const editor = await atWaiter(context);
  await editor.open(guestFile);
  const plans = [rangeOf(waiter, "serve", { after: "ordered.\n+!" }),
                 rangeOf(waiter, "serve", { after: "_).\n+!" })]
    .map((range) => ({ uri: editor.uri(waiterFile), range }));
  assert.deepEqual(await editor.ask("definition", waiterFile, rangeOf(waiter, "serve").end), plans);
  assert.deepEqual(await editor.ask("definition", guestFile, rangeOf(guest, "serve").end), plans);
  assert.deepEqual(await editor.ask("definition", waiterFile, { line: 4, character: 0 }), []);
});

test("references to goals, beliefs and includes", async (context) => {
  const editor = await atWaiter(context);
  const references = async (needle, includeDeclaration) => sorted(await editor.ask(
    "references", waiterFile, rangeOf(waiter, needle).start, { context: { includeDeclaration } }));
  const own = (needle, after) =>
    ({ uri: editor.uri(waiterFile), range: rangeOf(waiter, needle, { after }) });
  assert.deepEqual(await references("cook", true),
    sorted([own("cook"), { uri: editor.uri(kitchenFile), range: rangeOf(kitchen, "cook") }]));
  assert.deepEqual(await references("serve", false),
    sorted([own("serve"), { uri: editor.uri(guestFile), range: rangeOf(guest, "serve") }]));
  assert.deepEqual(await references("price", false),
    sorted([own("price", ":- "), own("price", "?")]));
  assert.deepEqual(await references("kitchen", true), sorted([own("\"kitchen.asl\"")]));
});

test("an include leads to its file", async (context) => {
  const editor = await atWaiter(context);
  const [found] = await editor.ask("definition", waiterFile, rangeOf(waiter, "kitchen").start);
  assert.deepEqual([found.uri, found.range.start],
    [editor.uri(kitchenFile), { line: 0, character: 0 }]);
});

test("a built-in library opens as a file, and leads on", async (context) => {
  const editor = await Editor.start(context);
  const text = `{include("conatus/contract_net.asl")}
    !g. +!g <- !contract_net::award(job, [], 10, _, _).`;
  await editor.open("a.asl", text);
  const [library] = await editor.ask("definition", "a.asl", rangeOf(text, "conatus").start);
  const [plan] = await editor.ask("definition", "a.asl", rangeOf(text, "award").start);
  assert.equal(plan.uri, library.uri);
  const copy = fs.readFileSync(fileURLToPath(plan.uri), "utf8");
  assert.equal(copy, fs.readFileSync(new URL("../../agents/contract_net.asl", import.meta.url),
    "utf8"));
  const { start, end } = plan.range;
  assert.equal(copy.split("\n")[start.line].slice(start.character, end.character), "award");
  assert.deepEqual(await editor.open(plan.uri, copy), []);
  assert.deepEqual(await editor.ask("definition", plan.uri, start), [plan]);
  const uses = await editor.ask("references", plan.uri, start,
    { context: { includeDeclaration: false } });
  assert.deepEqual(uses, [{ uri: editor.uri("a.asl"), range: rangeOf(text, "award") }]);
});

test("hover shows a declaration's help, or a goal's plans", async (context) => {
  const editor = await atWaiter(context);
  await editor.open(kitchenFile);
  assert.deepEqual(await editor.ask("hover", kitchenFile, rangeOf(kitchen, "abs").start), {
    contents: {
      kind: "markdown",
      value: "```agentspeak\nmath.abs(+Number)\n```\n\nA function. The absolute value.\n\n" +
        "```agentspeak\n.print(math.abs(-3))\n// prints: 3\n```\n",
    },
    range: rangeOf(kitchen, "math.abs"),
  });
  const goal = await editor.ask("hover", waiterFile, rangeOf(waiter, "serve").start);
  assert.match(goal.contents.value, /\/\/ Brings what was ordered.\n\+!serve\(Item\).*\n\+!serve/);
});

test("a plugin is loaded only if the server is told to", async (context) => {
  const plugin = path.join(path.dirname(conatus), "../lib/libtavern.so");
  const text = "!g. +!g <- .print(tavern.with_tax(4)).";
  const files = { "a.mas2j": `MAS a { plugins: "${plugin}"; agents: a; }`, "a.asl": text };
  const helpWith = async (flags) => {
    const editor = await Editor.start(context, files, flags);
    assert.deepEqual(await editor.open("a.asl"), []);
    return editor.ask("hover", "a.asl", rangeOf(text, "with_tax").start);
  };
  assert.equal(await helpWith([]), null);
  assert.match((await helpWith(["--plugin", plugin])).contents.value, /tavern\.with_tax\(\+/);
});

test("completion suits what is being typed", async (context) => {
  const editor = await atWaiter(context);
  const complete = async (typed) => {
    const text = `${waiter}+!new(Guest, Tip) <- .print("😀 Not"); ${typed}`;
    void editor.change(waiterFile, text);
    return editor.ask("completion", waiterFile, rangeOf(text, "", { after: text }).start);
  };
  const labels = async (typed) => (await complete(typed)).map(({ label }) => label);
  assert.deepEqual(await labels("!"), ["cook", "leave", "serve", "visit"]);
  assert.deepEqual(await labels("?pr"), ["cheap", "price"]);
  assert.deepEqual(await labels("pay(G"), ["Guest", "Tip"]);
  assert.ok((await labels("pay(")).includes("Guest"));
  assert.deepEqual(await labels("knn."), ["knn.load", "knn.nearest", "knn.table", "knn.vote"]);
  const seating = await labels("seating.");
  assert.ok(seating.includes("seating.rank") && !seating.includes("seating.party.enter"));
  for (const typed of ["pay(Tip).", "pay\n  .", "!leave.", "X = 1.", "// .pr", "f(\".pr", "/* !"])
    assert.deepEqual(await labels(typed), [], typed);
  for (const typed of [".", "if (not .", "if (a) { b } .me"])
    assert.ok((await labels(typed)).includes(".member"), typed);
  const sort = (await complete(".so")).find(({ label }) => label === ".sort");
  assert.equal(sort.detail, ".sort(+List, ?Sorted)");
  assert.match(sort.documentation.value, /^Sorts a list/);
  assert.deepEqual(sort.textEdit, {
    range: { start: { line: 8, character: 39 }, end: { line: 8, character: 42 } }, newText: ".sort",
  });
});

test("the outline has each clause, and sub-plans within their plan", async (context) => {
  const text = `${waiter}+!close <: done <- .wait(1). {\n  +knock <- .print(shut).\n}\n`;
  const editor = await atWaiter(context, text);
  const symbols = await editor.ask("documentSymbol", waiterFile);
  assert.deepEqual(symbols.map(({ name, detail }) => [name, detail].join(" ").trim()), [
    "price(tea, 3)", "cheap(Item)", "!serve(tea)", "+!serve(Item) : cheap(Item)", "+!serve(_)",
    "+!close",
  ]);
  assert.deepEqual(symbols[3].selectionRange, rangeOf(text, "+!serve(Item)"));
  assert.deepEqual(symbols[3].range.end, rangeOf(text, "?price(Item, _)").end);
  assert.deepEqual(symbols[5].children.map(({ name }) => name), ["+knock"]);
});

test("a .jcm file gives paths and operations, and has its mistakes shown", async (context) => {
  const jcm = "mas p { agent a\n asl-path: minds }";
  const source = '{include("more.asl")}\n!g.\n+!g <- out(n); !h; joinW.\n';
  const editor = await Editor.start(context,
    { "p.jcm": jcm, "minds/a.asl": source, "minds/more.asl": "+!h." });
  const found = await editor.open("minds/a.asl", source);
  assert.deepEqual(found.map(({ code }) => code), ["unknown-action"]);
  const help = await editor.ask("hover", "minds/a.asl", rangeOf(source, "out").start);
  assert.match(help.contents.value, /Adds a tuple/);
  const offered = await editor.ask("completion", "minds/a.asl", rangeOf(source, "joinW").end);
  assert.ok(offered.some(({ label }) => label === "joinWorkspace"));
  const broken = jcm.replace("asl-path", "asl-pat");
  const slip = (await editor.open("p.jcm", broken)).find(
    ({ message }) => message.includes("did you mean asl-path"));
  assert.deepEqual(slip.range, rangeOf(broken, "asl-pat"));
});

// The edits of one answer all refer to the text as it was.
function edited(text, edits) {
  const starts = [0, ...[...text.matchAll(/\r\n|\r|\n/g)].map((end) => end.index + end[0].length)];
  const offset = ({ line, character }) => starts[line] + character;
  return edits.reduceRight((result, { range, newText }) =>
    result.slice(0, offset(range.start)) + newText + result.slice(offset(range.end)), text);
}

test("formatting keeps the editor's line ends, and whatever its text holds", async (context) => {
  const editor = await Editor.start(context);
  const format = async (name, text) => {
    await editor.open(name, text);
    return editor.ask("formatting", name, undefined, { options: { tabSize: 8 } });
  };
  for (const [mark, lineEnd] of [["", "\n"], ["", "\r\n"], ["\ufeff", "\r"]]) {
    const [ugly, neat] = [
      ' +!g("😀\ud83d",A)<- // \ude00\n\ta;\nb.',
      '+!g("😀\ud83d", A)  // \ude00\n   <- a;\n      b.\n',
    ].map((text) => mark + text.replaceAll("\n", lineEnd));
    assert.equal(edited(ugly, await format("a.asl", ugly)), neat);
    assert.deepEqual(await format("a.asl", neat), []);
  }
  assert.equal(await format("a.asl", "a( 1"), null);
  assert.equal(await format("p.mas2j", "MAS  p { }"), null);
});

test("the project's world gives its actions and percepts", async (context) => {
  const text = "!g.\n+!g : world::friend(_, _) <- world::go(door); world::unlok(door).\n";
  const editor = await Editor.start(context, {
    "p.mas2j": 'MAS p { environment: world("w.toml") agents: a; }',
    "w.toml": 'version = 2\n[actions.unlock]\non = "door"\n[[relations]]\nname = "friend"',
    "a.asl": text,
  });
  const [found] = await editor.open("a.asl");
  assert.deepEqual([found.range, found.message],
    [rangeOf(text, "unlok"), "the world has no action world::unlok/1\nhelp: did you mean unlock?"]);
  const hover = async (needle) =>
    (await editor.ask("hover", "a.asl", rangeOf(text, needle).start)).contents.value;
  assert.match(await hover("go("), /world::go\(Target\)\n.*Walks to an object/s);
  assert.match(await hover("friend"), /world::friend\(Me, Other\)\n.*A relation/s);
  const offered = await editor.ask("completion", "a.asl", rangeOf(text, "unlok").end);
  const details = (name) =>
    offered.filter(({ label }) => label === name).map(({ detail }) => detail);
  assert.deepEqual(["world::unlock", "world::go", "world::holding", "world::friend"].map(details), [
    ["world::unlock(Object)"], ["world::go(Target)", "world::go(Target, Within)"],
    ["world::holding(Item)"], ["world::friend(Me, Other)"],
  ]);
});
