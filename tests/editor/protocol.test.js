// The server's life, and what it does with messages that are wrong.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";

import { conatus, Editor } from "./support.js";

const frame = (body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
const message = (fields) => frame(JSON.stringify({ jsonrpc: "2.0", ...fields }));
const top = { line: 0, character: 0 };

// The server's answers to input that is all there when it starts.
function answersTo(input) {
  const { stdout } = spawnSync(conatus, ["lsp"], { input, encoding: "utf8" });
  return stdout.split(/Content-Length: \d+\r\n\r\n/).slice(1).map((body) => JSON.parse(body));
}

test("it starts, shuts down and exits", async (context) => {
  const editor = await Editor.start(context, {}, ["--stdio"]);
  assert.equal(editor.greeting.serverInfo.name, "conatus");
  assert.equal(await editor.connection.sendRequest("shutdown"), null);
  await assert.rejects(editor.ask("hover", "a.asl", top), { code: -32600 });
  await editor.connection.sendNotification("exit");
  assert.deepEqual(await editor.exited, [0, null]);
});

test("it ends with status 1 if the editor just goes", async (context) => {
  const editor = await Editor.start(context);
  editor.server.stdin.end();
  assert.deepEqual(await editor.exited, [1, null]);
});

test("a request that it cannot serve gets the protocol's error", async (context) => {
  await assert.rejects(new Editor(context).ask("hover", "a.asl", top), { code: -32002 });
  const editor = await Editor.start(context);
  await editor.open("a.asl", "a.");
  await assert.rejects(editor.ask("rename", "a.asl", top), { code: -32601 });
  await assert.rejects(editor.ask("hover", "a.asl", "here"), { code: -32602 });
  await assert.rejects(editor.connection.sendRequest("textDocument/hover"), { code: -32602 });
  assert.equal(await editor.ask("hover", "closed.asl", top), null);
  for (const position of [{ line: 99, character: 0 }, { line: 0, character: 99 }])
    assert.equal(await editor.ask("hover", "a.asl", position), null);
});

test("it outlives malformed messages", async (context) => {
  const editor = await Editor.start(context);
  await editor.open("a.asl", "+!g <- .print(1).");
  const deep = "[".repeat(200000) + "]".repeat(200000);
  const change = (params) => message({ method: "textDocument/didChange", params });
  for (const bytes of [
    frame("{"), frame(""), frame("7"), frame("[]"), frame("{}"), frame(deep),
    frame(`{"id": ${deep}, "method": "shutdown"}`),
    frame(`{"method": "textDocument/didOpen", "params": {"textDocument": ${deep}}}`),
    message({ method: 7 }), change(null), change({ contentChanges: [{ text: 7 }] }),
    change({ textDocument: { uri: editor.uri("a.asl"), version: 9 },
             contentChanges: [{ text: "x", range: { start: top, end: top } }] }),
    "no header at all", "Content-Type: x\r\n\r\n{}", "Content-Length: -1\r\n\r\n{}",
    "Content-Length: 99999999999999999999\r\n\r\n{}", "Content-Length: 1\r\n\r\n{\"too\": 1}",
    Buffer.from("Content-Length: 3\r\n\r\n\"\xff\"", "latin1"),
  ]) {
    await editor.sendRaw(bytes);
    const help = await editor.ask("hover", "a.asl", { line: 0, character: 9 });
    assert.match(help.contents.value, /Prints its arguments/, bytes.slice(0, 80).toString());
  }
});

test("what is not JSON, or not a request, is answered as such", () => {
  assert.deepEqual(answersTo(frame("{") + frame("[]")).map(({ id, error }) => [id, error.code]),
    [[null, -32700], [null, -32600]]);
});

test("of many waiting changes, only the last is analysed", () => {
  const uri = "untitled:one";
  let input = message({ id: 0, method: "initialize", params: {} });
  for (let version = 1; version <= 20; version++) {
    const params = { textDocument: { uri, version }, contentChanges: [{ text: `n(${version}).` }] };
    input += message({ method: "textDocument/didChange", params }) +
      message({ id: version, method: "textDocument/documentSymbol", params });
  }
  const answers = answersTo(input).filter((each) => each.id > 0);
  assert.deepEqual(answers.map(({ result, error }) => error?.code ?? result[0].name),
    [...Array(19).fill(-32801), "n(20)"]);
});

test("fast typing gets diagnostics for where it ends", async (context) => {
  const editor = await Editor.start(context);
  const text = "!greet. +!greet <- .print(hello).";
  await editor.open("a.asl", "");
  // Held back, so that the changes come in one burst however loaded the machine is.
  editor.server.kill("SIGSTOP");
  const lists = [...text].map((_, index) => editor.change("a.asl", text.slice(0, index + 1)));
  await editor.sendRaw("");
  editor.server.kill("SIGCONT");
  assert.deepEqual(await lists.at(-1), []);
  assert.equal(editor.published.length, 2);
});
