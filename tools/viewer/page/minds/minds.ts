// The Minds tab: one agent's beliefs, events, intentions, decisions, messages and source.
import { element, fill } from "../dom";
import type { Link, Status } from "../link";
import type { Panel } from "../panel";
import { Card } from "./card";
import type { Breakpoint, Excerpt, Mind, Place } from "./mind";
import "./minds.css";
import { Prompt } from "./prompt";
import { beliefRow, decisionRow, eventRow, intentionRow, messageRow, nameOf } from "./rows";
import { Source } from "./source";

const refreshMilliseconds = 300;

function searchBox(label: string): HTMLInputElement {
  return element("input", { type: "search", ariaLabel: label, placeholder: label });
}

export class Minds implements Panel {
  readonly root = element("section", { className: "minds" });
  readonly #link: Link;
  readonly #agentSearch = searchBox("Find an agent");
  readonly #beliefSearch = searchBox("Search beliefs");
  readonly #partner = element("select", { ariaLabel: "Partner" });
  readonly #isForAll = element("input", { type: "checkbox" });
  readonly #title = element("b", { className: "title" });
  readonly #problem = element("div", { className: "problem", role: "alert" });
  readonly #agents = new Card("Agents");
  readonly #breakpoints = new Card("Breakpoints");
  readonly #intentions = new Card("Intentions");
  readonly #beliefs = new Card("Beliefs", this.#beliefSearch);
  readonly #events = new Card("Events");
  readonly #decisions = new Card("Why these plans");
  readonly #messages = new Card("Messages", this.#partner);
  readonly #source: Source;
  #agent = "";
  #stop: Status["stop"];
  #shownStop = 0;
  #traps: Breakpoint[] = [];
  #partners = "";
  #timer: number | undefined;
  #isRefreshing = false;
  #isStale = false;

  constructor(link: Link) {
    this.#link = link;
    this.#source = new Source(link, (file, line) => this.#toggle(file, line));
    const refresh = (): void => void this.#refresh();
    this.#agentSearch.oninput = this.#beliefSearch.oninput = this.#partner.onchange = refresh;
    const column = (...parts: HTMLElement[]): HTMLElement =>
      element("div", { className: "column" }, ...parts);
    fill(this.root,
      column(this.#agentSearch, this.#agents.root, this.#breakpoints.root, this.#breakForm()),
      column(this.#toolbar(), this.#problem, this.#source.root,
        new Prompt(link, () => this.#agent, refresh).root),
      column(this.#intentions.root, this.#events.root, this.#decisions.root),
      column(this.#beliefs.root, this.#messages.root));
  }

  setVisible(isVisible: boolean): void {
    this.root.hidden = !isVisible;
    clearInterval(this.#timer);
    if (!isVisible) return;
    this.#timer = setInterval(() => void this.#refresh(), refreshMilliseconds);
    void this.#refresh();
  }

  pick(agent: string): void {
    if (agent === this.#agent) return;
    this.#agent = agent;
    this.#partner.value = "";
    void this.#refresh();
  }

  update({ stop }: Status): void {
    const isNew = stop?.number !== this.#stop?.number;
    this.#stop = stop;
    if (!isNew) return;
    if (stop) this.pick(stop.agent);
    void this.#refresh();
  }

  #toolbar(): HTMLElement {
    const step = (name: string, title: string, follows: boolean): HTMLElement => {
      const onclick = (): void => {
        const held = this.#stop?.agent === this.#agent ? this.#stop.intention : 0;
        void this.#order("step_formula", { agent: this.#agent, intention: follows ? held : 0 });
      };
      return element("button", { title, onclick }, name);
    };
    return element("div", { className: "toolbar" }, this.#title, this.#source.chooser,
      step("Next formula", "Run until this agent is about to run a formula", false),
      step("Follow intention", "The same, but stay with the intention that is stopped", true));
  }

  #breakForm(): HTMLElement {
    const event = element("input", { ariaLabel: "Break on event", placeholder: "Break on +!goal" });
    const form = element("form", {}, event,
      element("label", { className: "faint" }, this.#isForAll, " Break in every agent"));
    form.onsubmit = (submission) => {
      submission.preventDefault();
      void this.#addBreakpoint({ event: event.value.trim() }).then((isAdded) => {
        if (isAdded) event.value = "";
      });
    };
    return form;
  }

  #addBreakpoint(where: object): Promise<boolean> {
    return this.#order("break", { ...where, agent: this.#isForAll.checked ? "" : this.#agent });
  }

  #toggle(file: string, line: number): void {
    const old = this.#traps.find((each) => each.file === file && each.line === line);
    void (old ? this.#order("unbreak", { id: old.id }) : this.#addBreakpoint({ file, line }));
  }

  /** Gives whether it was obeyed, and otherwise shows why not. */
  async #order(command: string, fields: object): Promise<boolean> {
    const problem = await this.#link.ask(command, fields).then(
      () => "", (error: Error) => error.message);
    this.#problem.textContent = problem;
    void this.#refresh();
    return problem === "";
  }

  // One at a time, so that a slow run is not buried in requests.
  async #refresh(): Promise<void> {
    this.#isStale = true;
    if (this.root.hidden || this.#isRefreshing) return;
    this.#isRefreshing = true;
    this.#isStale = false;
    const started = performance.now();
    const isDone = await this.#fetch().then(() => true, (error: Error) => {
      this.#title.textContent = error.message;
      return false;
    });
    this.root.classList.toggle("gone", !isDone);
    // The run stands still while it answers, so it gets at least as long for itself.
    await new Promise((resolve) => setTimeout(resolve, performance.now() - started));
    this.#isRefreshing = false;
    if (this.#isStale) void this.#refresh();
  }

  async #fetch(): Promise<void> {
    const agents = await this.#link.ask<Excerpt<{ name: string; role: string }>>(
      "agents", { search: this.#agentSearch.value });
    const agent = (this.#agent ||= agents.items[0]?.name ?? "");
    this.#agents.show([agents, agent], agents.total, () => agents.items.map(({ name, role }) =>
      element("button", { ariaPressed: String(name === agent), title: role,
        onclick: () => this.pick(name) }, name)));
    const stop = this.#stop;
    const mind = await this.#link.ask<Mind>(
      "mind", { agent, search: this.#beliefSearch.value, partner: this.#partner.value });
    if (agent === this.#agent) this.#show(mind, stop?.agent === agent ? stop : undefined);
  }

  #show(mind: Mind, stop: Status["stop"]): void {
    const { beliefs, events, intentions, messages, decisions, breakpoints } = mind;
    const agent = this.#agent;
    const show = (place: Place): void => void this.#source.show(place);
    this.#title.textContent = stop ? `${agent}, stopped at ${stop.reason}` : agent;
    this.#beliefs.show(beliefs, beliefs.total, () => beliefs.items.map(beliefRow));
    this.#events.show(events, events.total, () => events.items.map(eventRow));
    this.#intentions.show([intentions, stop], intentions.total, () => intentions.items
      .toSorted((one, other) => +(other.id === stop?.intention) - +(one.id === stop?.intention))
      .map((each) => intentionRow(each, each.id === stop?.intention, show)));
    this.#decisions.show(decisions, decisions.length,
      () => decisions.map((each) => decisionRow(each, show)));
    this.#messages.show([messages, agent], messages.total,
      () => messages.items.map((each) => messageRow(each, agent)));
    this.#breakpoints.show(breakpoints, breakpoints.length,
      () => breakpoints.map((each) => this.#breakpointRow(each)));
    this.#showPartners(messages.partners);

    this.#traps = breakpoints.filter((each) => each.agent === "" || each.agent === agent);
    this.#source.setFiles(mind.files);
    this.#source.mark(this.#traps,
      intentions.items.flatMap(({ frames }) => frames[0]?.place ?? []), stop);
    if (stop && stop.number !== this.#shownStop) show(stop);
    this.#shownStop = stop?.number ?? this.#shownStop;
  }

  #breakpointRow({ id, agent, file, line, event }: Breakpoint): HTMLElement {
    const name = event || nameOf(file, line);
    const onclick = (): void => void this.#order("unbreak", { id });
    return element("div", { className: "row" },
      element("code", {}, agent ? `${name} in ${agent}` : name),
      element("button", { className: "link", ariaLabel: `Remove ${name}`, onclick }, "✕"));
  }

  #showPartners(partners: string[]): void {
    const chosen = this.#partner.value;
    const names = [...new Set(["", ...partners, chosen])];
    // Changing the options would close the list under the pointer.
    if (this.#partners === JSON.stringify(names) || this.#partner.matches(":focus")) return;
    this.#partners = JSON.stringify(names);
    fill(this.#partner, ...names.map((name) =>
      element("option", { value: name, selected: name === chosen }, name || "Everyone")));
  }
}
