// The checker, completion and help for a project that is being typed.
import { Folder, PROJECT } from "./folder.js";
import type { Instance } from "./instance.js";
import type { Files, Finding, Hover, Position, Range, Suggestion } from "./protocol.js";

// These three are as in the Language Server Protocol.
interface Diagnostic {
  range: Range;
  severity: number;
  code: string;
  message: string;
  relatedInformation: { location: { uri: string; range: Range }; message: string }[];
}

interface CompletionItem {
  label: string;
  kind: number;
  detail: string;
  documentation?: string | { value: string };
  textEdit: { range: Range };
}

interface HoverAnswer {
  contents: { value: string };
  range?: Range;
}

const SEVERITIES: Record<number, Finding["severity"]> = { 1: "error", 2: "warning" };
const KINDS: Record<number, Suggestion["kind"]> = { 2: "goal", 3: "action", 6: "variable" };

function fileOf(uri: string): string {
  return decodeURIComponent(uri).slice(`file://${PROJECT}/`.length);
}

export class Editor {
  readonly #instance: Instance;
  readonly #folder: Folder;
  #open: string[] = [];
  #latest?: Files;

  constructor(instance: Instance) {
    this.#instance = instance;
    this.#folder = new Folder(instance.files);
  }

  check(files: Files): Finding[] {
    this.#show(files);
    const found = this.#instance.call<Record<string, Diagnostic[]>>("editor.check");
    return Object.entries(found).flatMap(([uri, list]) => list.map((each) => ({
      file: fileOf(uri),
      range: each.range,
      severity: SEVERITIES[each.severity] ?? "note",
      code: each.code,
      message: each.message,
      related: each.relatedInformation.map(
        ({ location, message }) =>
          ({ file: fileOf(location.uri), range: location.range, message })),
    })));
  }

  complete(files: Files, file: string, position: Position): Suggestion[] {
    const items = this.#ask<CompletionItem[]>("editor.complete", files, file, position) ?? [];
    return items.map(({ label, kind, detail, documentation, textEdit }) => ({
      label, range: textEdit.range, kind: KINDS[kind] ?? "belief", detail,
      help: typeof documentation === "object" ? documentation.value : documentation,
    }));
  }

  hover(files: Files, file: string, position: Position): Hover | null {
    const answer = this.#ask<HoverAnswer>("editor.hover", files, file, position);
    return answer && { help: answer.contents.value, range: answer.range };
  }

  #ask<Answer>(name: string, files: Files, file: string, position: Position): Answer | null {
    this.#show(files);
    return this.#instance.call<Answer | null>(name, `${PROJECT}/${file}`, position);
  }

  // A source that is given as bytes is checked only if another file names it.
  #show(files: Files): void {
    const entries = Object.entries(files);
    const latest = this.#latest;
    if (latest && entries.length === Object.keys(latest).length &&
        entries.every(([name, content]) => latest[name] === content)) return;
    this.#latest = undefined;
    this.#folder.fill(files);
    const sources = new Map(entries.filter(
      ([name, content]) => /\.(asl|mas2j|jcm)$/.test(name) && typeof content === "string"));
    for (const name of this.#open)
      if (!sources.has(name)) this.#instance.call("editor.close", `${PROJECT}/${name}`);
    this.#open = [...sources.keys()];
    for (const [name, text] of sources) {
      this.#instance.call(
        "editor.open", `${PROJECT}/${name}`, String(text).replace(/\p{Surrogate}/gu, "\uFFFD"));
    }
    this.#latest = files;
  }
}
