// The buttons that start and stop a project, and the options that it is run with.
import { element } from "../../viewer/page/dom";
import { defaultPaths, hasTests, lineOf, runWords } from "./command_line";
import { button } from "./dialogs";
import type { Workspace } from "./workspace";

export class RunBar {
  readonly root: HTMLElement;
  /** The command line, which heads the output. */
  readonly optionsRow: HTMLElement;
  readonly #options = element("input", {
    ariaLabel: "Options", spellcheck: false, autocapitalize: "off",
    title: "What to run, and flags such as --clock virtual, --seed 1 or --set NAME=VALUE",
  });
  readonly #test: HTMLButtonElement;
  readonly #stop: HTMLButtonElement;

  constructor(
    private readonly workspace: Workspace,
    private readonly start: (words: string[], tab?: "minds") => void,
    stop: () => void,
  ) {
    const titled = (title: string, made: HTMLButtonElement): HTMLButtonElement =>
      Object.assign(made, { title });
    this.#test = titled("Run the plans that are labelled [test]",
      button("Test", () => start(["test"])));
    this.#stop = button("■ Stop", stop, "stop");
    this.root = element("div", { className: "run-bar", role: "group", ariaLabel: "Running" },
      titled("Ctrl+Enter", button("▶ Run", () => this.run(), "primary")),
      titled("Run in the viewer", button("Watch", () => this.run("--view"))),
      titled("Start paused, with the agents' minds in view", button("Debug",
        () => start(runWords(workspace.project, "--view", "--paused"), "minds"))),
      this.#test, this.#stop);
    this.optionsRow = element("label", { className: "options" }, "conatus run", this.#options);
    this.#options.oninput = () =>
      workspace.edit({ ...workspace.project, options: this.#options.value });
    this.#options.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && !ctrlKey && !metaKey) this.run();
    };
  }

  run(...flags: string[]): void {
    this.start(runWords(this.workspace.project, ...flags));
  }

  update(isRunning: boolean): void {
    const { project } = this.workspace;
    if (this.#options.value !== project.options) this.#options.value = project.options;
    this.#options.placeholder = lineOf(defaultPaths(project));
    this.#test.hidden = !project.files.some(({ text }) => hasTests(text));
    this.#stop.disabled = !isRunning;
  }
}
