// The extension's highlighting, through the engine that VS Code uses.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import test from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const read = (name) => fs.readFileSync(new URL(`../../${name}`, import.meta.url), "utf8");
const { grammars } = JSON.parse(read("editors/vscode/package.json")).contributes;
const engine = createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm");
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(fs.readFileSync(engine)).then(() => oniguruma),
  loadGrammar: async (scope) => JSON.parse(
    read(`editors/vscode/${grammars.find(({ scopeName }) => scopeName === scope).path}`)),
});

// The pieces of `text` whose innermost scope starts with each key of `expected`.
async function check(language, text, expected) {
  const grammar = await registry.loadGrammar(`source.${language}`);
  const found = Object.fromEntries(Object.keys(expected).map((scope) => [scope, []]));
  let state = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    for (const { startIndex, endIndex, scopes } of tokens) {
      const scope = Object.keys(found).find((each) => scopes.at(-1).startsWith(each));
      found[scope]?.push(line.slice(startIndex, endIndex));
    }
  }
  assert.deepEqual(found, expected);
}

test("the parts of a program", () => check("agentspeak", `
  {include("a.asl")}
  @greeting[atomic] +!greet(Émile, _) : not notable & format1(2.5e3, true)
     <- .print(math.abs(X), .5); !!shop::buy(café); if (iffy) { ?~open } else { .set.add(S, 1) }.
  done.`, {
  "keyword.control": ["include", "<-", "if", "else"],
  "keyword.operator.word": ["not"],
  "entity.name.tag": ["@greeting"],
  "entity.name.function": ["greet", "buy", "open"],
  "entity.name.namespace": ["shop"],
  "support.function": [".print", "math.abs", ".set.add"],
  "variable": ["Émile", "_", "X", "S"],
  "constant": ["2.5e3", "true", ".5", "1"],
}));

test("comments and quotations hide code, and an open string ends with its line", () => check(
  "agentspeak", `a("// \\" A", 'B c'). // C\n/* D\nE */ F "G\nH`, {
    "comment": ["// C", "/*", " D", "E ", "*/"],
    "constant.character": ["\\\""],
    "variable": ["F", "H"],
  }));

test("the parts of a project", () => check("mas2j", `
  MAS shop { // agents:
    environment: grid(6, "a")
    parameters: mode = calm in [calm, wild];
    agents: buyer2 src/customer.asl #20; inn;
  }`, {
  "keyword": ["MAS", "environment", "parameters", "in", "agents"],
  "entity.name": ["shop", "grid"],
  "comment": ["// agents:"],
  "constant.numeric": ["6", "#20"],
  "string.unquoted": ["src/customer.asl"],
  "variable": ["mode"],
}));

test("the parts of a JaCaMo project", () => check("jcm", `
  mas shop { // agent a
    agent buyer : src/customer.asl { instances: 20
      focus: front::floor.till }
    workspace floor { artifact till: shop.Till("a") { focused-by: * } }
  }`, {
  "keyword": ["mas", "agent", "instances", "focus", "workspace", "artifact", "focused-by"],
  "entity.name": ["shop", "buyer", "front", "floor", "till", "shop.Till"],
  "comment": ["// agent a"],
  "constant.numeric": ["20"],
  "string.unquoted": ["src/customer.asl"],
}));
