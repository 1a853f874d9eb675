// Colours for AgentSpeak, project files and worlds.
import { HighlightStyle, type Language, StreamLanguage } from "@codemirror/language";
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { highlightCode, tags } from "@lezer/highlight";
import { element } from "../../viewer/page/dom";

interface Rule {
  regex: RegExp;
  token: string | null;
  next?: string;
}

function language(...rules: Rule[]): Language {
  const start: Rule[] = [
    { regex: /\/\/.*/, token: "comment" },
    { regex: /\/\*/, token: "comment", next: "comment" },
    { regex: /"(?:[^"\\]|\\.)*"?|'[^']*'/, token: "string" },
    { regex: /(?:\d*\.\d+|\d+)(?:[eE][+-]?\d+)?/, token: "number" },
    ...rules,
    { regex: /[\p{L}\d_]+/u, token: null },
  ];
  const comment: Rule[] = [
    { regex: /.*?\*\//, token: "comment", next: "start" },
    { regex: /.+/, token: "comment" },
  ];
  return StreamLanguage.define({
    ...simpleMode({ start, comment }),
    languageData: { commentTokens: { line: "//" } },
  });
}

const agentSpeak = language(
  { regex: /@\w*/, token: "labelName" },
  { regex: /(?:!!|[+\-^]?[!?])\s*(?:\w*::)?~?\p{Ll}[\p{L}\d_]*/u, token: "labelName" },
  { regex: /\p{Ll}\w*::/u, token: "namespace" },
  { regex: /(?:\p{Ll}\w*)?(?:\.\w+)+/u, token: "macroName" },
  { regex: /(?:if|elif|else|for|while|not|div|mod|true|false|include)\b/, token: "keyword" },
  { regex: /[\p{Lu}_][\p{L}\d_]*/u, token: "variableName" },
  { regex: /<-|<:|:-|\|&\||\|\|\|/, token: "keyword" },
);

const projectFile = language(
  { regex: /(?:MAS|mas|in|from|at)\b|\w+(?=\s*:)/, token: "keyword" },
  { regex: /#\s*\w+/, token: "number" },
  { regex: /[\w./\\-]+\.asl\b/, token: "string" },
  { regex: /[\w.]+(?=\()/, token: "macroName" },
  { regex: /\w+(?=\s*=)/, token: "variableName" },
);

const LANGUAGES = new Map([
  ["asl", agentSpeak], ["agentspeak", agentSpeak], ["mas2j", projectFile], ["jcm", projectFile],
  ["toml", StreamLanguage.define(toml)],
]);

/** By a path's extension, or by the name of a fenced block's language. */
export const languageOf = (name: string): Language | undefined =>
  LANGUAGES.get(name.slice(name.lastIndexOf(".") + 1));

export const colours = HighlightStyle.define([
  { tag: tags.comment, class: "comment" },
  { tag: tags.string, class: "string" },
  { tag: [tags.number, tags.atom], class: "number" },
  { tag: tags.keyword, class: "keyword" },
  { tag: tags.labelName, class: "goal" },
  { tag: [tags.macroName, tags.namespace], class: "action" },
  { tag: [tags.variableName, tags.propertyName], class: "variable" },
]);

export function coloured(text: string, name: string): HTMLElement {
  const tree = languageOf(name)?.parser.parse(text);
  if (!tree) return element("code", {}, text);
  const code = element("code");
  highlightCode(text, tree, colours,
    (piece, className) => code.append(className ? element("span", { className }, piece) : piece),
    () => code.append("\n"));
  return code;
}
