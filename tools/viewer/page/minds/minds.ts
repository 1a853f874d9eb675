// The Minds tab: one agent's beliefs, events, intentions, decisions, messages and source.
import { element, fill } from "../dom";
import type { AgentReference, Link, Status } from "../link";
import type { Panel } from "../panel";
import { seconds, write } from "../scene/text";
import { Card } from "./card";
import type { Agent, Breakpoint, Excerpt, Mind, Place } from "./mind";
import "./minds.css";
import { PartnerChooser } from "./partners";
import { Prompt } from "./prompt";
import {
  agentRow, beliefRow, decisionRow, eventRow, intentionRow, messageRow, nameOf,
} from "./rows";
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
  readonly #partner = new PartnerChooser();
  readonly #isForAll = element("input", { type: "checkbox" });
  readonly #title = element("b", { className: "title" });
  readonly #elsewhere = element("button", { className: "elsewhere", hidden: true });
  readonly #problem = element("div", { className: "problem", role: "alert" });
  readonly #agents = new Card("Agents");
  readonly #breakpoints = new Card("Breakpoints");
  readonly #intentions = new Card("Intentions");
  readonly #beliefs = new Card("Beliefs", this.#beliefSearch);
  readonly #events = new Card("Events");
  readonly #decisions = new Card("Why these plans");
  readonly #messages = new Card("Messages", this.#partner.root);
  readonly #steps = [
    this.#stepButton("Next formula", "Run until this agent is about to run a formula", false),
    this.#stepButton(
      "Follow intention", "The same, but stay with the intention that is stopped", true),
  ];
  readonly #source: Source;
  readonly #prompt: Prompt;
  #agent?: AgentReference;
  #stop: Status["stop"];
  #shownStop = 0;
  #jumps = 0;
  #reloads = 0;
  /** The cards are of another moment of the run. */
  #isOutdated = false;
  #traps: Breakpoint[] = [];
  #timer: number | undefined;
  #isRefreshing = false;
  #isStale = false;

  constructor(link: Link) {
    this.#link = link;
    this.#source = new Source(link, (file, line) => this.#toggle(file, line));
    const refresh = (): void => void this.#refresh();
    this.#agentSearch.oninput = this.#beliefSearch.oninput = refresh;
    this.#partner.root.onchange = refresh;
    this.#agentSearch.onkeydown = ({ key }) => void (key === "Enter" && this.#pickFirstFound());
    this.#beliefSearch.title = "Text, a pattern such as price(tea, _), or source(ann)";
    this.#elsewhere.onclick = () => this.#pickStopped();
    this.#prompt = new Prompt(link, (place) => this.#followLink(place), refresh);
    const column = (...parts: HTMLElement[]): HTMLElement =>
      element("div", { className: "column" }, ...parts);
    fill(this.root,
      column(this.#agentSearch, this.#agents.root, this.#breakpoints.root, this.#breakForm()),
      column(this.#toolbar(), this.#elsewhere, this.#problem, this.#source.root, this.#prompt.root),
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

  /** Nothing of the one before stays, so that whatever is sent goes to the agent that is shown. */
  pick(agent: AgentReference): void {
    if (agent.id !== undefined && agent.id === this.#agent?.id) return;
    this.#agent = agent;
    this.#title.textContent = agent.label;
    this.#problem.textContent = "";
    this.#prompt.address(agent);
    this.#partner.reset();
    this.#clearCards();
    void this.#refresh();
  }

  #clearCards(): void {
    const cards = [this.#intentions, this.#beliefs, this.#events, this.#decisions, this.#messages];
    for (const card of cards) card.clear();
  }

  update({ state, stop, jumps, reloads }: Status): void {
    for (const button of this.#steps) button.disabled = state === "ended";
    if (reloads !== this.#reloads) this.#source.reload();
    const hasJumped = jumps !== this.#jumps;
    [this.#jumps, this.#reloads] = [jumps, reloads];
    const isNew = stop?.number !== this.#stop?.number;
    this.#stop = stop;
    if (hasJumped) {
      this.#isOutdated = true;
      this.#prompt.clear();
    }
    if (!isNew && !hasJumped) return;
    // What is being typed is meant for the agent that is shown.
    if (!this.#prompt.hasDraft) this.#pickStopped();
    void this.#refresh();
  }

  #followLink(place: Place): void {
    // In a narrow window, the source may be out of sight.
    this.#source.root.scrollIntoView({ block: "nearest" });
    void this.#source.show(place);
  }

  #pickStopped(): void {
    if (this.#stop) this.pick({ ...this.#stop, name: this.#stop.agent });
  }

  async #pickFirstFound(): Promise<void> {
    const [first] = (await this.#findAgents().catch(() => undefined))?.items ?? [];
    if (first) this.pick(first);
  }

  #findAgents(): Promise<Excerpt<Agent>> {
    return this.#link.ask("agents", { search: this.#agentSearch.value.trim() });
  }

  /** The fields that tell a command which agent is meant. */
  #naming(): object {
    return { agent: this.#agent?.name, id: this.#agent?.id };
  }

  #stepButton(name: string, title: string, follows: boolean): HTMLButtonElement {
    const onclick = (): void => {
      const held = this.#stop?.id === this.#agent?.id ? this.#stop?.intention : 0;
      void this.#order("step_formula", { ...this.#naming(), intention: follows ? held : 0 });
    };
    return element("button", { title, onclick }, name);
  }

  #toolbar(): HTMLElement {
    const back = element("button", {
      title: "Go back to just before this agent's latest formula",
      onclick: () => void this.#order("step_back", this.#naming()),
    }, "Previous formula");
    return element("div", { className: "toolbar" }, this.#title, this.#source.chooser, back,
      ...this.#steps);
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
    return this.#order("break", { ...where, ...(this.#isForAll.checked ? {} : this.#naming()) });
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
      this.#title.textContent = [this.#agent?.label, error.message].filter(Boolean).join(": ");
      if (this.#isOutdated) this.#clearCards();
      return false;
    });
    this.root.classList.toggle("gone", !isDone);
    // The run stands still while it answers, so it gets at least as long for itself.
    await new Promise((resolve) => setTimeout(resolve, performance.now() - started));
    this.#isRefreshing = false;
    if (this.#isStale) void this.#refresh();
  }

  async #fetch(): Promise<void> {
    const agents = await this.#findAgents();
    if (!this.#agent && agents.items[0]) this.pick(agents.items[0]);
    const agent = this.#agent;
    this.#agents.show([agents, agent?.id], agents.total, () => agents.items.map((each) =>
      agentRow(each, each.id === agent?.id, () => this.pick(each))));
    const breakpoints = await this.#link.ask<Breakpoint[]>("breakpoints");
    this.#breakpoints.show(breakpoints, breakpoints.length,
      () => breakpoints.map((each) => this.#breakpointRow(each)));
    if (!agent) return;
    const stop = this.#stop;
    const mind = await this.#link.ask<Mind>("mind",
      { ...this.#naming(), search: this.#beliefSearch.value, partner: this.#partner.root.value });
    if (agent === this.#agent) {
      this.#prompt.address((this.#agent = mind.agent));
      const isHere = stop?.id === mind.agent.id;
      this.#show(mind, breakpoints, isHere ? stop : undefined);
      this.#elsewhere.hidden = !stop || isHere;
      if (stop) write(this.#elsewhere, `Show ${stop.label}, where the run has stopped`);
    }
    await this.#prompt.refreshGoals();
  }

  #show(mind: Mind, breakpoints: Breakpoint[], stop: Status["stop"]): void {
    const { beliefs, events, intentions, messages, decisions } = mind;
    const { name, label, killedAt } = mind.agent;
    this.#isOutdated = false;
    const show = (place: Place): void => this.#followLink(place);
    write(this.#title, label + (stop ? `, stopped at ${stop.reason}` : "") +
      (killedAt === null ? "" : `, as it was when it was killed at ${seconds(killedAt)}`));
    this.#beliefs.show(beliefs, beliefs.total, () => beliefs.items.map(beliefRow));
    this.#events.show(events, events.total, () => events.items.map(eventRow));
    this.#intentions.show([intentions, stop], intentions.total, () => intentions.items
      .toSorted((one, other) => +(other.id === stop?.intention) - +(one.id === stop?.intention))
      .map((each) => intentionRow(each, each.id === stop?.intention, show)));
    this.#decisions.show(decisions, decisions.length,
      () => decisions.map((each) => decisionRow(each, show)));
    this.#messages.show(messages, messages.total,
      () => messages.items.map((each) => messageRow(each, label)),
      messages.dropped > 0 ? `Its first ${messages.dropped} messages are no longer kept.` : "");
    this.#partner.show(messages.partners);

    this.#traps = breakpoints.filter(({ agent }) =>
      !agent || (agent === name && killedAt === null));
    this.#source.setFiles(mind.files);
    this.#source.mark(this.#traps,
      intentions.items.flatMap(({ frames }) => frames[0]?.place ?? []), stop);
    if (stop && stop.number !== this.#shownStop) void this.#source.show(stop);
    this.#shownStop = stop?.number ?? this.#shownStop;
  }

  #breakpointRow({ id, agent, file, line, event }: Breakpoint): HTMLElement {
    const name = event || nameOf(file, line);
    const onclick = (): void => void this.#order("unbreak", { id });
    return element("div", { className: "row" },
      element("code", {}, agent ? `${name} in ${agent}` : name),
      element("button",
        { className: "link", value: String(id), ariaLabel: `Remove ${name}`, onclick }, "✕"));
  }
}
