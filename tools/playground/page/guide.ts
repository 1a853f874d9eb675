// Shows a lesson, with buttons that do what its text asks for.
import { type Child, element, fill } from "../../viewer/page/dom";
import { runsOfSweep, wordsOf } from "./command_line";
import { button } from "./dialogs";
import { coloured } from "./languages";
import type { Manual } from "./manual";
import { rendered } from "./markdown";
import type { CommandBlock, FileBlock, Lesson } from "./tutorial";

export interface GuideActions {
  go: (lesson: Lesson) => void;
  startAgain: (lesson: Lesson) => void;
  showFile: (block: FileBlock) => void;
  apply: (block: FileBlock) => void;
  start: (words: string[], tab?: "minds") => void;
}

/** Those that the engine has in a browser. */
const COMMANDS = ["run", "test", "check", "doc"];

export class Guide {
  readonly root = element("section", { className: "guide pane", ariaLabel: "Tutorial" });
  readonly #startAgain = element("p", { className: "own" });
  #shown?: Lesson;

  constructor(
    private readonly lessons: Lesson[], private readonly manual: Manual,
    private readonly actions: GuideActions,
  ) {}

  show(lesson: Lesson, isEdited: boolean): void {
    this.#startAgain.hidden = !isEdited;
    if (lesson === this.#shown) return;
    this.#shown = lesson;
    const index = this.lessons.indexOf(lesson);
    const [previous, next] = [this.lessons[index - 1], this.lessons[index + 1]];
    const arrow = (sign: string, ariaLabel: string, to?: Lesson): HTMLElement => element("button",
      { ariaLabel, disabled: !to, onclick: () => to && this.actions.go(to) }, sign);
    const steps = element("select", { ariaLabel: "Step" },
      ...this.lessons.map((each) => new Option(each.title, each.id, false, each === lesson)));
    steps.onchange = () => this.actions.go(this.lessons[steps.selectedIndex] ?? lesson);
    fill(this.#startAgain, "You have changed this step's files. ",
      button("Show the original", () => this.actions.startAgain(lesson), "link"));

    const text = rendered(lesson.tokens, {
      link: (href, words) => this.manual.link("tutorial.md", href, words),
      codespan: (line) => (line.startsWith("conatus doc ")
        ? button(line, () => this.actions.start(wordsOf(line).slice(1)), "link") : undefined),
      code: (token) => {
        const block = lesson.blocks.get(token);
        return block && (block.kind === "file" ? this.#file(block) : this.#commands(block));
      },
    });
    const article = element("article", { className: "prose", tabIndex: -1 },
      element("h2", {}, lesson.title), ...text,
      next && button(`Next: ${next.title}\u00a0→`, () => this.actions.go(next), "next"));
    const focused = this.root.querySelector(":focus");
    const header = element("header", {},
      arrow("‹", "Previous step", previous), steps, arrow("›", "Next step", next));
    fill(this.root, header, article, this.#startAgain);
    const same = [...header.querySelectorAll<HTMLElement>(":enabled[aria-label]")]
      .find(({ ariaLabel }) => ariaLabel === focused?.ariaLabel);
    if (focused) (same ?? article).focus();
  }

  #file(block: FileBlock): HTMLElement {
    const action = block.isGiven ? button("Edit", () => this.actions.showFile(block))
      : button(block.isContinued ? "Add to the file" : "Replace the file",
        () => this.actions.apply(block), "primary");
    const title = element("span", {}, element("code", {}, block.path),
      block.isGiven && element("span", { className: "faint" }, "\u00a0is ready in the editor"));
    return element("figure", {}, element("figcaption", {}, title, action),
      element("pre", {}, coloured(block.text, block.path)));
  }

  #commands({ commands }: CommandBlock): HTMLElement {
    return element("figure", { className: "commands" }, ...commands.flatMap((command) => {
      const { action, remark } = this.#inPage(command.words ?? []);
      // Each word is one box, or a line could break inside the two hyphens of a flag.
      const words = command.line.split(" ").flatMap((word) => [" ", element("span", {}, word)]);
      return [element("figcaption", {}, element("code", {}, "$", ...words), action),
        command.output && element("pre", {}, command.output),
        remark && element("p", {}, ...remark)];
    }));
  }

  /** The tutorial is written for a terminal. */
  #inPage(words: string[]): { action?: HTMLElement; remark?: Child[] } {
    const [name = "", ...rest] = words;
    if (name === "repl") {
      const run = ["run", ...rest, "--view", "--paused"];
      return {
        action: this.#starter("Ask in the debugger", run, "minds"),
        remark: ["Here the prompt is in the debugger, below the source. It shows all the answers."],
      };
    }
    if (name === "sweep") {
      const settingsOf = (run: string[]): string =>
        run.filter((word) => word.includes("=")).join(" ");
      return {
        remark: ["A sweep needs conatus on your computer, and Download gives you the files. Here " +
          "you can compare the settings by one run of each, which prints its metrics at the end:",
        ...runsOfSweep(words).map((run) => this.#starter(`▶ ${settingsOf(run)}`, run))],
      };
    }
    if (!COMMANDS.includes(name))
      return { remark: ["This needs conatus on your computer. Download gives you the files."] };
    const action = this.#starter("▶ Try it", words);
    if (!words.includes("--view")) return { action };
    return { action, remark: ["Here the viewer opens in the page, until you press Stop."] };
  }

  #starter(label: string, words: string[], tab?: "minds"): HTMLElement {
    const made = button(label, () => {
      this.actions.start(words, tab);
      // The viewer takes most of the lesson's room.
      if (words.includes("--view")) made.closest("figure")?.scrollIntoView({ block: "start" });
    });
    return made;
  }
}
