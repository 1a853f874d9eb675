// Suggestions while typing, and help under the pointer. The language server gives both.
import { acceptCompletion, autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import type { Extension, Text } from "@codemirror/state";
import { hoverTooltip, keymap } from "@codemirror/view";
import { lexer } from "marked";
import type { Engine, Files, Position } from "../../../bindings/web/src/client";
import { element } from "../../viewer/page/dom";
import { offsetOf } from "./editor";
import { rendered } from "./markdown";

function positionOf(text: Text, offset: number): Position {
  const { number, from } = text.lineAt(offset);
  return { line: number - 1, character: offset - from };
}

const helpBox = (markdown: string): HTMLElement =>
  element("div", { className: "prose help" }, ...rendered(lexer(markdown)));

/** A failure of the engine is left for the checker to report. */
export function assistance(engine: Engine, files: () => Files, path: string): Extension {
  if (!path.endsWith(".asl")) return [];
  const suggest: CompletionSource = async (context) => {
    // Not after a bare full stop, where Enter must start a new line.
    if (!context.explicit && !context.matchBefore(/[.!?]\p{Ll}\w*|::\w+/u)) return null;
    const { doc } = context.state;
    const found = await engine.complete(files(), path, positionOf(doc, context.pos))
      .catch(() => []);
    if (!found[0]) return null;
    const options = found.map(({ label, detail, help }) =>
      ({ label, detail, info: help ? () => helpBox(help) : undefined }));
    return { from: offsetOf(doc, found[0].range.start), options, validFor: /^[.\w:]*\w$/ };
  };
  const explain = hoverTooltip(async ({ state: { doc } }, offset) => {
    const found = await engine.hover(files(), path, positionOf(doc, offset)).catch(() => null);
    return found && {
      pos: found.range ? offsetOf(doc, found.range.start) : offset,
      end: found.range && offsetOf(doc, found.range.end),
      create: () => ({ dom: helpBox(found.help) }),
    };
  }, { hideOnChange: true });
  return [autocompletion({ override: [suggest], icons: false }), explain,
    keymap.of([{ key: "Tab", run: acceptCompletion }])];
}
