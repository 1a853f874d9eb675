// A tab for each file, and the buttons that add, rename and delete files.
import type { Finding } from "../../../bindings/web/src/client";
import { element, fill } from "../../viewer/page/dom";
import { lineOf, wordsOf } from "./command_line";
import { askName, button, confirmed } from "./dialogs";
import { commonFolder, MOST_FILES, pathProblem, withFile } from "./project";
import type { Workspace } from "./workspace";

/** A name with no extension is taken for an agent's. */
const completed = (name: string): string => (/(^|\/)[^./]+$/.test(name) ? `${name}.asl` : name);

export class FileTabs {
  readonly #tabs = element("div", { role: "tablist", ariaLabel: "Files" });
  readonly #rename = button("Rename", () => this.#renameFile(), "quiet");
  readonly #delete = button("Delete", () => this.#deleteFile(), "quiet");
  readonly root: HTMLElement;
  #path = "";
  #drawn = "";

  constructor(
    private readonly workspace: Workspace,
    private readonly pick: (path: string) => void,
    private readonly edit: (path: string) => void,
    upload: () => void,
  ) {
    const add = button("+", () => this.#addFile(), "quiet");
    add.ariaLabel = add.title = "New file";
    const actions = element("div", { className: "menu", popover: "auto" },
      button("Add files from disk", upload, "quiet"), this.#rename, this.#delete);
    actions.onclick = () => actions.hidePopover();
    const more = element("button",
      { className: "quiet", ariaLabel: "More for files", popoverTargetElement: actions }, "⋯");
    more.onclick = () => {
      const { bottom, right } = more.getBoundingClientRect();
      actions.style.inset = `${bottom}px ${innerWidth - right}px auto auto`;
    };
    this.root = element("header", { className: "files" }, this.#tabs, add, more, actions);
    this.#tabs.onkeydown = (event) => this.#move(event);
    new ResizeObserver(() => this.#revealSelected()).observe(this.#tabs);
  }

  show(current: string | undefined, findings: Finding[]): void {
    this.#path = current ?? "";
    this.#rename.disabled = this.#delete.disabled = !current;
    const worst = (path: string): string => ["error", "warning"].find((severity) =>
      findings.some((each) => each.file === path && each.severity === severity)) ?? "";
    const tabs = this.#paths.map((path) => ({ path, className: worst(path) }));
    const drawn = JSON.stringify([current, tabs]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const hadFocus = this.#tabs.contains(document.activeElement);
    const folder = commonFolder(this.#paths);
    fill(this.#tabs, ...tabs.map(({ path, className }) => element("button", {
      role: "tab", className, title: path, ariaSelected: String(path === current),
      tabIndex: path === current ? 0 : -1, onclick: () => this.pick(path),
    }, path.slice(folder.length))));
    this.#revealSelected();
    if (hadFocus) this.#selected?.focus();
  }

  get #selected(): HTMLElement | null {
    return this.#tabs.querySelector("[aria-selected=true]");
  }

  #revealSelected(): void {
    this.#selected?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  get #paths(): string[] {
    return this.workspace.project.files.map(({ path }) => path);
  }

  #move({ key }: KeyboardEvent): void {
    const step = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
    const next = this.#paths.at((this.#paths.indexOf(this.#path) + step) % this.#paths.length);
    if (step !== 0 && next) this.pick(next);
  }

  async #addFile(): Promise<void> {
    const answer = await askName("New file", "Create", `${commonFolder([this.#path])}agent.asl`,
      (name) => (this.#paths.length < MOST_FILES ? pathProblem(completed(name), this.#paths)
        : `A project can have ${MOST_FILES} files.`));
    const path = answer && completed(answer);
    if (!path || this.#paths.includes(path)) return;
    this.workspace.edit(withFile(this.workspace.project, { path, text: "" }));
    this.edit(path);
  }

  async #renameFile(): Promise<void> {
    const old = this.#path;
    const path = await askName("Rename the file", "Rename", old,
      (name) => pathProblem(name, this.#paths.filter((each) => each !== old)));
    if (!path || this.#paths.includes(path)) return;
    const { project } = this.workspace;
    this.workspace.edit({
      ...project,
      files: project.files.map((file) => (file.path === old ? { ...file, path } : file)),
      options: lineOf(wordsOf(project.options).map((word) => (word === old ? path : word))),
    });
    this.pick(path);
  }

  async #deleteFile(): Promise<void> {
    const path = this.#path;
    const warning = element("p", {}, `${path} will be gone for good.`);
    if (!await confirmed("Delete the file?", "Delete", warning)) return;
    const { project } = this.workspace;
    this.workspace.edit({ ...project, files: project.files.filter((file) => file.path !== path) });
  }
}
