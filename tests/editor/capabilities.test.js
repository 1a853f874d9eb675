// The server sends only what the editor has said that it understands.
import assert from "node:assert/strict";
import test from "node:test";

import { Editor, rangeOf } from "./support.js";

const text = `!go.
// Goes.
+!go : true <- .print("é😀"); !gone(1); .sort([], _). {
  +knock.
}
+!gone.
`;

async function opened(context, capabilities, source = text) {
  const editor = await Editor.start(context, {}, [], capabilities);
  editor.diagnostics = await editor.open("a.asl", source);
  return editor;
}

const sortIn = async (editor, position) =>
  (await editor.ask("completion", "a.asl", position)).find(({ label }) => label === ".sort");

test("an editor that asks for nothing gets plain text", async (context) => {
  const editor = await opened(context, {});
  const hover = async (needle) =>
    (await editor.ask("hover", "a.asl", rangeOf(text, needle).start)).contents;
  assert.deepEqual(await hover("go"), {
    kind: "plaintext", value: '// Goes.\n+!go : true <- .print("é😀"); !gone(1); .sort([], _). {',
  });
  assert.match((await hover("sort")).value, /^\.sort\(\+List, \?Sorted\)\n {2}Sorts a list[^`]*$/);
  const item = await sortIn(editor, rangeOf(text, ".so").end);
  assert.match(item.documentation, /Sorts a list[^`]*$/);
  assert.deepEqual(editor.requests, []);
});

test("its first choice of format counts", async (context) => {
  const editor = await opened(context,
    { textDocument: { hover: { contentFormat: ["html", "plaintext", "markdown"] } } });
  const help = await editor.ask("hover", "a.asl", rangeOf(text, "sort").start);
  assert.equal(help.contents.kind, "plaintext");
});

test("it gets a flat outline, with the kinds of the first protocol", async (context) => {
  const editor = await opened(context, {});
  const symbols = await editor.ask("documentSymbol", "a.asl");
  assert.deepEqual(symbols.map(({ name, containerName }) => [name, containerName]), [
    ["!go", undefined], ["+!go : true", undefined], ["+knock", "+!go : true"],
    ["+!gone", undefined],
  ]);
  assert.deepEqual(symbols[2].location,
    { uri: editor.uri("a.asl"), range: rangeOf(text, "+knock") });
  assert.ok(symbols.every((symbol) => symbol.kind <= 18 && !("children" in symbol)));
});

test("related places and versions come only if they are wanted", async (context) => {
  const goalIn = ({ diagnostics }) => diagnostics.find(({ code }) => code === "unknown-goal");
  const plain = await opened(context, {});
  assert.match(goalIn(plain).message, /\nnote: a\.asl:6: gone\/0$/);
  assert.ok(!("relatedInformation" in goalIn(plain)) && !("version" in plain.published[0]));
  const able = await opened(context, undefined);
  assert.equal(goalIn(able).relatedInformation[0].location.range.start.line, 5);
  assert.doesNotMatch(goalIn(able).message, /note/);
});

test("a snippet puts the cursor between the brackets", async (context) => {
  const source = "+!g <- .so; .sort([], _).";
  const snippets = { textDocument: { completion: { completionItem: { snippetSupport: true } } } };
  for (const [capabilities, after, expected] of [
    [snippets, "<- ", [2, ".sort($1)"]], [snippets, "; ", [undefined, ".sort"]],
    [{}, "<- ", [undefined, ".sort"]],
  ]) {
    const editor = await opened(context, capabilities, source);
    const item = await sortIn(editor, rangeOf(source, ".so", { after }).end);
    assert.deepEqual([item.insertTextFormat, item.textEdit.newText], expected);
  }
});

for (const [offered, chosen, column] of [
  [["utf-8", "utf-16"], "utf-8", 34], [["utf-7", "utf-32"], "utf-32", 30],
  [["utf-16", "utf-8"], "utf-16", 31], [undefined, "utf-16", 31], ["nonsense", "utf-16", 31],
]) {
  test(`columns count in ${chosen}, given ${offered}`, async (context) => {
    const editor = await opened(context, { general: { positionEncodings: offered } });
    assert.equal(editor.greeting.capabilities.positionEncoding, chosen);
    const found = editor.diagnostics.find(({ code }) => code === "unknown-goal");
    assert.deepEqual(found.range.start, { line: 2, character: column });
    const help = await editor.ask("hover", "a.asl", { line: 2, character: column + 9 });
    assert.deepEqual(help.range.start, { line: 2, character: column + 9 });
  });
}

test("an editor that can watch files is asked to", async (context) => {
  const editor = await opened(context,
    { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } });
  const [{ method, registerOptions }] = editor.requests[0].registrations;
  assert.equal(method, "workspace/didChangeWatchedFiles");
  assert.match(registerOptions.watchers[0].globPattern, /asl.*toml/);
});

test("half of a surrogate pair takes one column, and loses no document", async (context) => {
  for (const half of ["\ud83d", "\ude00", "\ude00\ud83d", "\ud83d😀", "\\ud83d"]) {
    const source = `!g. +!g <- .print("${half}"); !nothing.`;
    const editor = await opened(context, {}, source);
    assert.deepEqual(editor.diagnostics.map(({ range }) => range), [rangeOf(source, "nothing")]);
  }
});

test("so does one that is written as raw bytes", async (context) => {
  const editor = await opened(context, {}, "");
  const source = '!g. +!g <- .print("#"); !nothing.';
  const body = Buffer.from(JSON.stringify({
    jsonrpc: "2.0", method: "textDocument/didChange",
    params: { textDocument: { uri: editor.uri("a.asl"), version: 9 },
              contentChanges: [{ text: source }] },
  }).replace('\\"#', '\\"\xed\xa0\xbd'), "latin1");
  const list = editor.next("a.asl");
  await editor.sendRaw(
    Buffer.concat([Buffer.from(`Content-Length: ${body.length}\r\n\r\n`), body]));
  assert.deepEqual((await list).map(({ range }) => range), [rangeOf(source, "nothing")]);
});
