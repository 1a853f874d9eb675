// The files, the editor and the checker's messages.
import type { Engine, Position } from "../../../bindings/web/src/client";
import { element } from "../../viewer/page/dom";
import { assistance } from "./assistance";
import { Checker } from "./checker";
import { confirmed } from "./dialogs";
import { Editor } from "./editor";
import { FileTabs } from "./file_tabs";
import { filesOf, type ProjectFile, textOf, withFile } from "./project";
import type { FileBlock } from "./tutorial";
import type { Workspace } from "./workspace";

export class CodePane {
  readonly root: HTMLElement;
  readonly #editor: Editor;
  readonly #tabs: FileTabs;
  readonly #checker: Checker;
  #checked?: readonly ProjectFile[];

  /** `reveal` brings this pane to the front, where there is room for only one. */
  constructor(
    private readonly workspace: Workspace, engine: Engine,
    private readonly reveal: () => void, upload: () => void,
  ) {
    this.#editor = new Editor((file) => workspace.edit(withFile(workspace.project, file)),
      (path) => assistance(engine, () => filesOf(workspace.project), path));
    this.#tabs =
      new FileTabs(workspace, (path) => this.#pick(path), (path) => this.edit(path), upload);
    this.#checker = new Checker(engine, () => this.#pick(this.#editor.path),
      ({ file, range }) => this.edit(file, range.start));
    this.root = element("section", { className: "code pane", ariaLabel: "Code" },
      this.#tabs.root, this.#editor.root, this.#checker.root);
  }

  update(isAnotherProject: boolean): void {
    if (isAnotherProject) {
      this.#editor.forget();
      this.#checker.forget();
    }
    const { project } = this.workspace;
    this.#show(this.#editor.path);
    if (isAnotherProject || project.files !== this.#checked) this.#checker.check(project);
    this.#checked = project.files;
  }

  edit(path: string, position?: Position): void {
    if (textOf(this.workspace.project, path) === undefined) return;
    this.reveal();
    this.#pick(path);
    this.#editor.focus(position);
  }

  /** Goes to where the tutorial's text is, if the file still has it. */
  editBlock({ path, text }: FileBlock): void {
    const [before = "", after] = textOf(this.workspace.project, path)?.split(text) ?? [];
    const line = before.split("\n").length - 1;
    this.edit(path, after === undefined ? undefined : { line, character: 0 });
  }

  /** Makes a change that the tutorial asks for. `original` is the file as the lesson gave it. */
  async apply({ path, text, isContinued }: FileBlock, original?: string): Promise<void> {
    const old = textOf(this.workspace.project, path) ?? "";
    const warning = element("p", {}, `You have changed ${path}, and those changes will go.`);
    if (!isContinued && ![original, text, ""].includes(old) &&
        !await confirmed("Replace the file?", "Replace", warning)) return;
    const whole = isContinued ? old.replace(/[^\n]$/, "$&\n") + text : text;
    if (!isContinued || !old.includes(text))
      this.workspace.edit(withFile(this.workspace.project, { path, text: whole }));
    this.edit(path, { line: isContinued ? Infinity : 0, character: 0 });
  }

  #show(path: string | undefined): void {
    const { files } = this.workspace.project;
    this.#editor.show(files.find((file) => file.path === path) ?? files[0]);
    this.#tabs.show(this.#editor.path, this.#checker.findings);
  }

  #pick(path: string | undefined): void {
    this.#show(path);
    this.#editor.mark(this.#checker.findings);
  }
}
