import { type Child, element } from "../dom";
import type { Link } from "../link";
import type { Bindings } from "./mind";
import { bindingsRow } from "./rows";

interface Reply {
  answers: Bindings[];
  isCut: boolean;
  warnings: string[];
}

/** Asks an agent a query, or posts it a goal. */
export class Prompt {
  readonly root: HTMLElement;
  readonly #link: Link;
  readonly #log = element("div", { className: "log", role: "log" });

  constructor(link: Link, agent: () => string, changed: () => void) {
    this.#link = link;
    const input = element("input", {
      ariaLabel: "Query or goal",
      placeholder: "Ask likes(X) & X > 2, or post !goal",
      spellcheck: false,
    });
    const form = element("form", {}, input, element("button", {}, "Send"));
    form.onsubmit = (event) => {
      event.preventDefault();
      const text = input.value.trim().replace(/\.$/, "");
      input.select();
      if (text) void this.#send(agent(), text).then(changed);
    };
    this.root = element("div", { className: "prompt" }, this.#log, form);
  }

  async #send(agent: string, text: string): Promise<void> {
    const mostKept = 50;
    const answer = await this.#answer(agent, text).catch((error: Error) =>
      [element("div", { className: "problem" }, error.message)]);
    const asked = element("code", { className: "faint" }, `${agent}> ${text}`);
    this.#log.append(element("div", {}, asked, ...answer));
    if (this.#log.childElementCount > mostKept) this.#log.firstElementChild?.remove();
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  async #answer(agent: string, text: string): Promise<Child[]> {
    const line = (words: string): HTMLElement => element("div", {}, words);
    if (text.startsWith("!")) {
      await this.#link.ask("goal", { agent, goal: text.replace(/^!+/, "") });
      return [line("posted")];
    }
    const { answers, isCut, warnings } = await this.#link.ask<Reply>(
      "query", { agent, formula: text.replace(/^\?/, "") });
    return [...answers.map((each) => (each.length > 0 ? bindingsRow(each) : line("yes"))),
      answers.length === 0 && line("no"),
      isCut && line("There may be more answers."),
      ...warnings.map((each) => element("div", { className: "problem" }, each))];
  }
}
