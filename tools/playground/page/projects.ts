// What the reader does with whole projects: lists, makes, uploads, renames, shares and deletes.
import { element, fill } from "../../viewer/page/dom";
import type { Addresses } from "./addresses";
import type { Upload } from "./archive";
import { askName, button, confirmed, showDialog } from "./dialogs";
import { askEncoding } from "./encoding_dialog";
import type { Notice } from "./notice";
import { commonFolder, filesOf, type Project, projectFrom, textOf, withFile } from "./project";
import { packed } from "./sharing";
import type { Revision, Store } from "./store";
import { chooseUploads, download } from "./transfer";
import { type Uploaded, uploaded } from "./uploads";
import type { Workspace } from "./workspace";

const FRESH: Project = {
  name: "My project",
  files: [{ path: "agent.asl", text: '!start.\n\n+!start <- .print("ready").\n' }],
  options: "",
};
const LENGTH_THAT_MAY_BE_CUT = 8000;
/** Firefox takes no longer address. */
const LONGEST_LINK = 2 ** 20;

export const downloadProject = (project: Project): Promise<void> =>
  download(project.name, filesOf(project), project.options);

export class Projects {
  constructor(
    private readonly workspace: Workspace, private readonly store: Store,
    private readonly addresses: Addresses, private readonly notice: Notice,
    private readonly onStorageChange: () => void,
  ) {}

  showList(): void {
    const list = element("ul", { className: "projects" });
    const closing = (work: () => unknown) => (): void => {
      dialog.close();
      work();
    };
    const upload = (kind: "files" | "folder"): (() => void) =>
      closing(() => chooseUploads(kind, (uploads) => void this.upload(uploads)));
    const row = (revision: Revision): HTMLElement => {
      const { project, time } = revision;
      const when = this.store.unsaved.includes(revision) ? "not saved"
        : new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
      const open = closing(() => this.addresses.open(revision));
      return element("li", {},
        element("button", { className: "quiet", onclick: open },
          element("b", {}, project.name), " ", element("span", {}, when)),
        button("Download", () => downloadProject(project)),
        button("Delete", () => this.#delete(revision).then(update)));
    };
    const update = (): void => fill(list, ...this.store.list().map(row));
    update();
    const dialog = showDialog("Your projects",
      element("p", {}, "Whatever you change is kept here, in this browser only."),
      element("nav", {}, button("New project", closing(() => this.#create(FRESH)), "primary"),
        button("Upload files or a zip", upload("files")),
        button("Upload a folder", upload("folder"))),
      list);
  }

  /** As a new project. */
  upload(uploads: Upload[] | Promise<Upload[]>): Promise<void> {
    return this.#read(uploads, ({ name, files, options = "" }) =>
      this.#create({ name: name || FRESH.name, files, options }));
  }

  /** Into the open project, in the folder that all its files are in. */
  add(uploads: Upload[]): Promise<void> {
    return this.#read(uploads, async ({ files }) => {
      const folder = commonFolder(this.workspace.project.files.map(({ path }) => path));
      const placed = files.map(({ path, text }) =>
        ({ path: path.startsWith(folder) ? path : folder + path, text }));
      const replaced = placed.filter(({ path, text }) =>
        (textOf(this.workspace.project, path) ?? text) !== text).map(({ path }) => path);
      const warning = element("p", {}, `The project has its own ${replaced.join(", ")}.`);
      if (replaced[0] && !await confirmed("Replace what is there?", "Replace", warning)) return;
      const project = placed.reduce(withFile, this.workspace.project);
      this.workspace.edit({ ...project, ...projectFrom(project) });
    });
  }

  async rename(): Promise<void> {
    const name = await askName("Rename the project", "Rename", this.workspace.project.name,
      (each) => (each ? undefined : "It needs a name."));
    if (name) this.workspace.edit({ ...this.workspace.project, name });
  }

  async share(): Promise<void> {
    const value = new URL(`#shared/${await packed(this.workspace.project)}`, location.href).href;
    if (value.length > LONGEST_LINK)
      return this.notice.say("This is too large for a link. Download it, and send the zip.");
    const input = element("input", { value, readOnly: true, ariaLabel: "Link" });
    const status = element("span", { role: "status" });
    const copy = async (): Promise<void> => {
      input.select();
      try {
        await navigator.clipboard.writeText(value);
        status.textContent = "Copied.";
      } catch {
        status.textContent = "Press Ctrl+C to copy it.";
      }
    };
    showDialog("Share",
      element("p", {}, "The link holds the whole project, as it is now. No server stores it."),
      value.length > LENGTH_THAT_MAY_BE_CUT && element("p", { className: "warning" },
        `It has ${value.length} characters, and some mail and chat programs cut long links.`),
      input, element("footer", {}, status, button("Copy the link", copy, "primary")));
    input.select();
  }

  #create(project: Project): void {
    this.addresses.open(this.workspace.create(project));
  }

  async #delete(revision: Revision): Promise<void> {
    const warning = element("p", {}, `${revision.project.name} will be gone for good.`);
    if (!await confirmed("Delete the project?", "Delete", warning)) return;
    const isOpen = revision.key === this.workspace.revision?.key;
    this.store.remove(revision);
    if (isOpen) await this.addresses.go("");
    this.onStorageChange();
  }

  async #read(
    uploads: Upload[] | Promise<Upload[]>, take: (result: Uploaded) => unknown,
  ): Promise<void> {
    try {
      const result = await uploaded(await uploads, askEncoding);
      if (!result) return;
      await take(result);
      const { leftOut } = result;
      const rest = leftOut.length > 5 ? ` and ${leftOut.length - 5} more` : "";
      if (leftOut[0])
        this.notice.say(`Left out, as not text: ${leftOut.slice(0, 5).join(", ")}${rest}.`);
    } catch (error) {
      this.notice.say(`Nothing was uploaded. ${(error as Error).message}`);
    }
  }
}
