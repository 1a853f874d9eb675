// The text of one file at a time. Each file keeps its own cursor and its own undo history.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Extension, type Text } from "@codemirror/state";
import {
  drawSelection, EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers,
} from "@codemirror/view";
import type { Finding, Position } from "../../../bindings/web/src/client";
import { element } from "../../viewer/page/dom";
import { colours, languageOf } from "./languages";
import type { ProjectFile } from "./project";

const notTyped = Annotation.define<true>();

const COMMON = [
  lineNumbers(), lintGutter(), history(), drawSelection(), highlightActiveLine(),
  highlightSpecialChars(), bracketMatching(), closeBrackets(), syntaxHighlighting(colours),
  // Tab is left alone, so that it moves on to the next control. Ctrl-Enter runs the project.
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap]
    .filter(({ key }) => key !== "Mod-Enter")),
  EditorView.lineWrapping, EditorView.theme({}, { dark: true }),
];

export function offsetOf(text: Text, { line, character }: Position): number {
  if (line >= text.lines) return text.length;
  const { from, to } = text.line(line + 1);
  return Math.min(from + character, to);
}

export class Editor {
  readonly root = element("div", { className: "editor" });
  readonly #view = new EditorView({ parent: this.root });
  readonly #states = new Map<string, EditorState>();
  path?: string;

  constructor(
    private readonly onEdit: (file: ProjectFile) => void,
    private readonly extensionFor: (path: string) => Extension,
  ) {}

  /** For another project, whose files may have the same names. */
  forget(): void {
    this.#states.clear();
    this.path = undefined;
  }

  show(file: ProjectFile | undefined): void {
    const view = this.#view;
    this.root.hidden = !file;
    if (file?.path !== this.path) {
      if (this.path) this.#states.set(this.path, view.state);
      if (file) view.setState(this.#states.get(file.path) ?? this.#stateOf(file));
      view.dispatch({ scrollIntoView: true });
      this.path = file?.path;
    }
    const old = view.state.doc.toString();
    if (!file || file.text === old) return;
    let from = 0;
    while (old[from] === file.text[from]) from++;
    view.dispatch({
      changes: { from, to: old.length, insert: file.text.slice(from) },
      annotations: [notTyped.of(true), isolateHistory.of("full")],
    });
  }

  focus(position?: Position): void {
    const view = this.#view;
    const selection = position && { anchor: offsetOf(view.state.doc, position) };
    view.dispatch({ selection, scrollIntoView: true });
    view.focus();
  }

  mark(findings: Finding[]): void {
    const { state } = this.#view;
    this.#view.dispatch(setDiagnostics(state, findings.filter(({ file }) => file === this.path)
      .map(({ range, severity, message }) => ({
        from: offsetOf(state.doc, range.start),
        to: offsetOf(state.doc, range.end),
        severity: severity === "note" ? "info" : severity,
        message,
      }))));
  }

  #stateOf({ path, text }: ProjectFile): EditorState {
    const listener = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((each) => each.annotation(notTyped)))
        this.onEdit({ path, text: state.doc.toString() });
    });
    const label = EditorView.contentAttributes.of({ "aria-label": `Text of ${path}` });
    return EditorState.create({
      doc: text,
      extensions: [COMMON, languageOf(path) ?? [], this.extensionFor(path), listener, label],
    });
  }
}
