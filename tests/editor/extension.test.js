// The extension's part in debugging, against a stand-in for the few parts of VS Code that it uses.
import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { Debugger } from "./debugging.js";
import { conatus } from "./support.js";

const { outputFiles: [bundle] } = await build({
  entryPoints: [fileURLToPath(new URL("../../editors/vscode/debugger.ts", import.meta.url))],
  bundle: true, write: false, platform: "node", external: ["vscode"],
});

function activate(document, settings = {}) {
  const seen = { errors: [] };
  const keep = (_type, provider) => Object.assign(seen, provider);
  const vscode = {
    debug: {
      registerDebugConfigurationProvider: keep, registerDebugAdapterDescriptorFactory: keep,
    },
    languages: { registerEvaluatableExpressionProvider: keep },
    window: { activeTextEditor: { document }, showErrorMessage: (text) => seen.errors.push(text) },
    workspace: {
      getConfiguration: () => ({ get: (name, usual) => settings[name] ?? usual }),
      workspaceFolders: [{ uri: { fsPath: "/open" } }],
    },
    DebugAdapterExecutable: Array, EvaluatableExpression: Object, Range: Array,
  };
  const module = {};
  const require = (name) => name === "vscode" ? vscode : path;
  new Function("module", "require", bundle.text)(module, require);
  module.exports.registerDebugger();
  return seen;
}

const documentAt = (fsPath, languageId) => ({ uri: { scheme: "file", fsPath }, languageId });

test("F5 with no launch.json debugs the open file", async (context) => {
  const client = new Debugger(context,
    { "a.asl": Buffer.from("!go.\n+!go <- .print(\"\xE4\xE0\").", "latin1") });
  const extension = activate(documentAt(client.path("a.asl"), "agentspeak"),
    { path: conatus, encoding: "windows-1251" });
  assert.deepEqual(extension.createDebugAdapterDescriptor({}).slice(0, 2), [conatus, ["dap"]]);
  const configuration = extension.resolveDebugConfiguration(undefined, {});
  assert.deepEqual([configuration.type, configuration.request], ["conatus", "launch"]);
  await client.hitBreakpoint(configuration, { path: client.path("a.asl"), line: 2 }, undefined,
    { line: 2 });
  await client.follow("continue terminated");
  assert.equal(client.output(), "[a] да\n");
});

test("a launch.json has the last word, and another kind of file is refused", () => {
  const extension = activate(documentAt("/notes.txt", "plaintext"),
    { encoding: "windows-1251", plugins: ["a.so"] });
  const given = { name: "mine", program: "bar", args: ["--encoding", "koi8-r"] };
  assert.deepEqual(extension.resolveDebugConfiguration({ uri: { fsPath: "/bar" } }, given), {
    type: "conatus", request: "launch", name: "mine", program: "bar", cwd: "/bar",
    args: ["--plugin=/open/a.so", "--encoding", "koi8-r"],
  });
  assert.equal(extension.resolveDebugConfiguration(undefined, {}), undefined);
  assert.match(extension.errors.join(), /Open a saved \.asl/);
});

test("a path in the settings starts from the open folder", () => {
  const commandFor = (setting) =>
    activate(undefined, { path: setting }).createDebugAdapterDescriptor({})[0];
  assert.deepEqual(["conatus", "bin/conatus", "${workspaceFolder}/bin/conatus"].map(commandFor),
    ["conatus", "/open/bin/conatus", "/open/bin/conatus"]);
});

test("a number in args counts as its text", () => {
  const given = { program: "bar", args: ["--seed", 7] };
  assert.deepEqual(activate().resolveDebugConfiguration(undefined, given).args, ["--seed", "7"]);
});

test("a hover asks about a variable or a whole belief, and nothing else", () => {
  const text = "+!go(Item, Preço) : shop::price(f(Item, \")\"), P) & ~late /* Aside */"
    + " <- .print(\"Word\"). // Note";
  const hovered = (needle) => {
    const range = activate().provideEvaluatableExpression(
      { lineAt: () => ({ text }) }, { line: 0, character: text.indexOf(needle) });
    return range && text.slice(range[1], range[3]);
  };
  assert.deepEqual(["Item", "Preço", "price", "late"].map(hovered),
    ["Item", "Preço", "shop::price(f(Item, \")\"), P)", "~late"]);
  assert.deepEqual(["go", "print", "Word", "Note", "Aside", "&"].map(hovered),
    Array(6).fill(undefined));
});
