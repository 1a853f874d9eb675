// Checks the project whenever typing pauses, and lists the checker's messages.
import type { Engine, Finding, Place } from "../../../bindings/web/src/client";
import { element, fill } from "../../viewer/page/dom";
import { filesOf, type Project } from "./project";

const MILLISECONDS_OF_PAUSE = 350;
const MILLISECONDS_TO_GIVE_UP = 60_000;
const MOST_ROWS = 100;

export class Checker {
  readonly root = element("div", { className: "findings", role: "status", ariaLabel: "Checker" });
  findings: Finding[] = [];
  #project?: Project;
  #timer?: number;
  #isBusy = false;

  constructor(
    private readonly engine: Engine,
    private readonly onFindings: () => void,
    private readonly go: (place: Place) => void,
  ) {}

  /** For another project. */
  forget(): void {
    this.findings = [];
    fill(this.root, element("p", {}, "Checking…"));
  }

  check(project: Project): void {
    this.#project = project;
    this.root.ariaBusy = "true";
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#check(project), MILLISECONDS_OF_PAUSE);
  }

  async #check(project: Project): Promise<void> {
    if (this.#isBusy) return this.check(project);
    this.#isBusy = true;
    const result = await this.#findingsOf(project).catch((error: Error) => error);
    this.#isBusy = false;
    if (project !== this.#project) return;
    this.findings = result instanceof Error ? [] : result;
    const rest = this.findings.length - MOST_ROWS;
    fill(this.root, ...this.findings.slice(0, MOST_ROWS).map((finding) => this.#row(finding)),
      rest > 0 && element("p", {}, `and ${rest} more`),
      result instanceof Error
        ? element("p", { className: "error" }, `The checker could not run: ${result.message}`)
        : !result[0] && element("p", { className: "good" }, "The checker finds no mistakes."));
    this.root.ariaBusy = "false";
    this.onFindings();
  }

  async #findingsOf(project: Project): Promise<Finding[]> {
    // A slow connection may take longer than any check.
    await this.engine.load();
    const limit = setTimeout(() => this.engine.close(), MILLISECONDS_TO_GIVE_UP);
    return this.engine.check(filesOf(project)).finally(() => clearTimeout(limit));
  }

  #row(finding: Finding): HTMLElement {
    const { file, range, severity, message } = finding;
    return element("button", { onclick: () => this.go(finding) },
      element("b", { className: severity }, severity), " ",
      element("span", { className: "place" }, `${file}:${range.start.line + 1}`), " ", message);
  }
}
