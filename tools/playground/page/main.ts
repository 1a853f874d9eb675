// Puts the playground together.
import "../../viewer/page/page.css";
import "./playground.css";
import { Engine } from "../../../bindings/web/src/client";
import tutorial from "../../../docs/tutorial.md";
import { element, fill } from "../../viewer/page/dom";
import { write } from "../../viewer/page/scene/text";
import { Addresses } from "./addresses";
import { CodePane } from "./code_pane";
import { button } from "./dialogs";
import { showGallery } from "./gallery";
import { Guide } from "./guide";
import { Manual } from "./manual";
import { Notice } from "./notice";
import { Output } from "./output";
import { Panes } from "./panes";
import { textOf } from "./project";
import { downloadProject, Projects } from "./projects";
import { RunBar } from "./run_bar";
import { Runner } from "./runner";
import { StorageStatus } from "./storage_status";
import { Store } from "./store";
import { chooseUploads, onDroppedFiles } from "./transfer";
import { type Lesson, lessonsIn } from "./tutorial";
import { ViewerFrame } from "./viewer_frame";
import { type Change, Workspace } from "./workspace";

const engine = new Engine(".");
const lessons = lessonsIn(tutorial);
const notice = new Notice();
const store = new Store(() => localStorage);
const storageStatus = new StorageStatus(store);
const workspace = new Workspace(store, showChange);
const addresses = new Addresses(workspace, store, lessons, notice);
const projects = new Projects(workspace, store, addresses, notice, showStorage);

const code: CodePane = new CodePane(workspace, engine, () => panes.reveal("code"),
  () => chooseUploads("files", (uploads) => void projects.add(uploads)));
const output = new Output(({ file, range }) => code.edit(file, range.start));
const viewer = new ViewerFrame();
const runner = new Runner(engine, output, viewer, showRun);
const runBar = new RunBar(workspace, start, () => runner.stop());
const manual = new Manual((page, index) => void openAndRun(`manual/${page}/${index}`));
const guide = new Guide(lessons, manual, {
  go: ({ id }) => void addresses.go(`tutorial/${id}`),
  startAgain: ({ id }) => void addresses.go(`original/${id}`),
  showFile: (block) => code.editBlock(block),
  apply: (block) => void code.apply(block, textOf((lesson() ?? workspace).project, block.path)),
  start,
});
const result = element("section", { className: "result pane", ariaLabel: "Result" },
  runBar.optionsRow, output.root);
const panes = new Panes({ guide: guide.root, code: code.root, result, viewer: viewer.root });
const name = element("button",
  { className: "quiet name", title: "Rename the project", onclick: () => void projects.rename() });

function lesson(): Lesson | undefined {
  return lessons.find(({ id }) => id === workspace.project.lesson);
}

function start(words: string[], tab: "scene" | "minds" = "scene"): void {
  void runner.start(workspace.project, words, tab);
  panes.reveal(runner.hasViewer ? "viewer" : "result");
}

async function openAndRun(place: string, ...flags: string[]): Promise<void> {
  if (await addresses.go(place)) runBar.run(...flags);
}

function openExample(example: string, hasScene: boolean): void {
  void (hasScene ? openAndRun(`example/${example}`, "--view") : addresses.go(`example/${example}`));
}

function showRun(): void {
  runBar.update(runner.isRunning);
  panes.setPresent("viewer", runner.hasViewer);
}

function showStorage(): void {
  storageStatus.update(workspace.revision);
}

function showChange(what: Change): void {
  const { project, revision } = workspace;
  const shownLesson = lesson();
  if (what === "opened") {
    notice.clear();
    runner.reset();
    if (shownLesson) store.lastLesson = shownLesson.id;
    panes.reveal(shownLesson ? "guide" : "code");
  } else if (what === "copied") {
    notice.say("Another tab changed this project at the same time. Both versions are kept, " +
      `and this one is now "${project.name}".`);
  } else if (what === "deleted elsewhere") {
    notice.say("This project was deleted outside this tab. Change anything to keep it.");
  }
  document.title = `${project.name} · conatus playground`;
  write(name, project.name);
  panes.setPresent("guide", shownLesson !== undefined);
  if (shownLesson) guide.show(shownLesson, revision !== undefined);
  code.update(what === "opened");
  runner.compare(project);
  addresses.update();
  showRun();
  showStorage();
}

function catchUp(): void {
  store.keep([]);
  workspace.catchUp();
  showStorage();
}

addEventListener("storage", catchUp);
addEventListener("pageshow", catchUp);
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || document.querySelector("dialog")) return;
  if (event.key === "Enter") runBar.run();
  // Ctrl-S has nothing to do, since every change is saved.
  if (event.key === "Enter" || event.key === "s") event.preventDefault();
});
onDroppedFiles((uploads) => void projects.upload(uploads));

fill(document.body,
  element("header", {},
    element("h1", {}, "conatus", element("span", {}, " playground")),
    element("nav", { ariaLabel: "Contents" },
      button("Tutorial", () => addresses.go("tutorial"), "quiet"),
      button("Examples", () => showGallery(openExample), "quiet"),
      button("Manual", () => manual.show(), "quiet"),
      button("Projects", () => projects.showList(), "quiet")),
    element("div", { className: "project" }, name, storageStatus.label,
      button("Share", () => projects.share()),
      button("Download", () => downloadProject(workspace.project))),
    runBar.root),
  storageStatus.warning, notice.root, panes.root, panes.switcher);
void addresses.follow();
