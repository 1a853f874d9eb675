// Runs one command at a time, and takes what comes of it to the output and the viewer.
import type { Command, Engine, Exit } from "../../../bindings/web/src/client";
import type { Link, TraceRecord } from "../../viewer/page/link";
import { lacksPaths, lineOf } from "./command_line";
import { button } from "./dialogs";
import type { Output } from "./output";
import { filesOf, type Project } from "./project";
import { download } from "./transfer";
import type { ViewerFrame } from "./viewer_frame";

const NOTHING_TO_RUN = "There is nothing to run. An agent's file has a name that ends in .asl. " +
  "To rename a file, press ⋯ beside the tabs.";

interface Run {
  project: Project;
  /** None while the engine or the viewer loads. */
  command?: Command;
  isStopped?: boolean;
  state?: string;
}

export class Runner {
  hasViewer = false;
  #run?: Run;

  constructor(
    private readonly engine: Engine,
    private readonly output: Output,
    private readonly viewer: ViewerFrame,
    private readonly onChange: () => void,
  ) {}

  get isRunning(): boolean {
    return this.#run !== undefined;
  }

  /** `words` follow "conatus". */
  async start(project: Project, words: string[], tab: "scene" | "minds"): Promise<void> {
    this.reset(lineOf(["conatus", ...words]));
    if (words[0] === "run" && lacksPaths(project)) return this.#end(NOTHING_TO_RUN);
    const run: Run = (this.#run = { project });
    this.hasViewer = words.includes("--view");
    this.onChange();
    this.output.say("Loading…");
    // If the engine cannot be loaded, the command says why.
    const [follow] = await Promise.all([this.hasViewer ? this.viewer.open(tab) : undefined,
      this.engine.load().catch(() => undefined)]);
    if (run !== this.#run) return;
    if (this.hasViewer && !follow)
      return this.#end("The viewer could not be loaded. Check your connection.");

    let receive: (records: TraceRecord[]) => void = () => undefined;
    const command = (run.command = this.engine.start(filesOf(project), words, {
      output: (text, stream) => run === this.#run && this.output.add(text, stream),
      records: (batch) => run === this.#run && receive(batch),
    }));
    const link: Link = {
      ask: (name, fields) =>
        (name.startsWith("lab.") ? this.engine.lab(name, fields) : command.ask(name, fields)),
      // The viewer closes when the command ends, so it cannot lose it.
      listen: (receiver) => (receive = receiver),
    };
    follow?.(link);
    this.compare(project);
    const exit = await command.exit;
    if (run === this.#run) this.#end(run.isStopped ? "Stopped." : endingOf(exit), exit.files);
  }

  /** Says whether what is running is still what the editor shows. */
  compare({ files }: Project): void {
    const run = this.#run;
    if (!run?.command) return;
    const usual = this.hasViewer ? "The viewer stays open until you press Stop." : "Running…";
    const state = files === run.project.files ? usual
      : "This run does not have your latest changes. Start it again to see them.";
    if (state !== run.state) this.output.say(run.state = state);
  }

  stop(): void {
    if (!this.#run?.command) return this.#run && this.#end("Stopped.");
    this.#run.isStopped = true;
    void this.#run.command.stop();
  }

  /** Drops whatever is under way, and its output. */
  reset(nextCommand?: string): void {
    void this.#run?.command?.stop();
    this.#close();
    this.output.clear(nextCommand);
  }

  #end(message: string, written: Exit["files"] = {}): void {
    this.#close();
    const count = Object.keys(written).length;
    this.output.say(message, " ", count > 0 && button(
      `Download the ${count === 1 ? "file" : `${count} files`} that it wrote`,
      () => download("results", written), "link"));
  }

  #close(): void {
    this.#run = undefined;
    this.hasViewer = false;
    this.viewer.close();
    this.onChange();
  }
}

const endingOf = ({ status }: Exit): string =>
  (status === 0 ? "Finished." : `Finished with errors (exit status ${status}).`);
