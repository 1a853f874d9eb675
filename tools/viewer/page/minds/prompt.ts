import { type Child, element, fill } from "../dom";
import type { AgentReference, Link } from "../link";
import { write } from "../scene/text";
import type { Bindings, Progress } from "./mind";
import { bindingsRow, progressRow, type ShowPlace } from "./rows";

interface Reply {
  answers: Bindings[];
  isCut: boolean;
  warnings: string[];
}

const line = (words: string): HTMLElement => element("div", {}, words);

/** Asks the agent that it names a query, or posts it a goal and shows what becomes of that. */
export class Prompt {
  readonly root: HTMLElement;
  readonly #log = element("div", { className: "log", role: "log" });
  readonly #addressee = element("code", { className: "addressee" });
  readonly #input = element("input", {
    ariaLabel: "Query or goal",
    placeholder: "Ask likes(X) & X > 2, or post !goal",
    spellcheck: false,
  });
  /** The goals that have yet to end, by number. */
  readonly #open = new Map<number, { row: HTMLElement; state?: Progress["state"] }>();
  #agent?: AgentReference;
  #isEdited = false;

  constructor(
    private readonly link: Link, private readonly show: ShowPlace, changed: () => void,
  ) {
    const form = element("form", {}, this.#addressee, this.#input, element("button", {}, "Send"));
    this.#input.oninput = () => (this.#isEdited = true);
    form.onsubmit = (event) => {
      event.preventDefault();
      const text = this.#input.value.trim().replace(/\.$/, "");
      if (!text || !this.#agent) return;
      this.#input.select();
      this.#isEdited = false;
      void this.#send(this.#agent, text).then(changed);
    };
    this.root = element("div", { className: "prompt" }, this.#log, form);
  }

  /** Whether something has been typed and not yet sent. */
  get hasDraft(): boolean {
    return this.#isEdited && this.#input.value.trim() !== "";
  }

  address(agent: AgentReference): void {
    this.#agent = agent;
    write(this.#addressee, `${agent.label}>`);
  }

  /** Its answers were of another moment of the run. */
  clear(): void {
    this.#open.clear();
    fill(this.#log);
  }

  async refreshGoals(): Promise<void> {
    const goals = [...this.#open];
    if (goals.length === 0) return;
    const answers = await this.link.ask<Progress[]>(
      "progress", { goals: goals.map(([number]) => number) });
    for (const [index, [number, goal]] of goals.entries()) {
      const progress = answers[index];
      if (!progress || progress.state === goal.state) continue;
      goal.state = progress.state;
      fill(goal.row, progressRow(progress, true, this.show));
      if (goal.state !== "waiting" && goal.state !== "under_way") this.#open.delete(number);
      this.#log.scrollTop = this.#log.scrollHeight;
    }
  }

  async #send(agent: AgentReference, text: string): Promise<void> {
    const mostKept = 50;
    const answer = await this.#answer(agent, text).catch((error: Error) =>
      [element("div", { className: "problem" }, error.message)]);
    const asked = element("code", { className: "faint" }, `${agent.label}> ${text}`);
    this.#log.append(element("div", {}, asked, ...answer));
    if (this.#log.childElementCount > mostKept) this.#log.firstElementChild?.remove();
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  async #answer({ name: agent, id }: AgentReference, text: string): Promise<Child[]> {
    if (text.startsWith("!")) {
      const { goal } = await this.link.ask<{ goal: number }>(
        "goal", { agent, id, goal: text.replace(/^!+/, "") });
      const row = element("div");
      this.#open.set(goal, { row });
      return [element("div", { className: "posted" }, element("span", {}, "posted:"), row)];
    }
    const { answers, isCut, warnings } = await this.link.ask<Reply>(
      "query", { agent, id, formula: text.replace(/^\?/, "") });
    return [...answers.map((each) => (each.length > 0 ? bindingsRow(each) : line("yes"))),
      answers.length === 0 && line("no"),
      isCut && line("There may be more answers."),
      ...warnings.map((each) => element("div", { className: "problem" }, each))];
  }
}
