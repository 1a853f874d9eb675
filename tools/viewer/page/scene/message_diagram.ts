// A sequence diagram: a column for each agent, and an arrow for each message, oldest first.
import "./message_diagram.css";
import { arrange, element } from "../dom";
import type { AgentReference } from "../link";
import type { Message } from "../run/history";
import { MOST_MESSAGES, type Run } from "../run/run";
import { ScrollFollower } from "./scroll_follower";
import { seconds, shortened, shortName, write } from "./text";

const LONGEST_CONTENT = 300;
const LONGEST_NAME = 60;
const MILLISECONDS_BETWEEN_UPDATES = 250;

function rowOf({ t, from, to, performative, content }: Message): HTMLElement {
  const words = element("span", {},
    element("b", {}, performative), " ", element("code", {}, shortened(content, LONGEST_CONTENT)));
  words.dataset.parties = `${shortName(from, LONGEST_NAME)} → ${shortName(to, LONGEST_NAME)}`;
  return element("div", { role: "listitem", title: `${from} to ${to}, at ${seconds(t)}` },
    element("time"),
    element("div", {},
      element("p", {}, words), element("i", { role: "img", ariaLabel: `from ${from} to ${to}` })));
}

export class MessageDiagram {
  readonly #heads = element("header");
  readonly #remark = element("p", { className: "remark" });
  readonly #list = element("div", { role: "list" });
  readonly #sheet = element("div", {}, this.#heads, this.#remark, this.#list);
  readonly #scroller = element("div", { className: "scroller", tabIndex: 0 }, this.#sheet);
  readonly #follower = new ScrollFollower(this.#scroller);
  readonly root = element("section", { className: "diagram", ariaLabel: "Sequence diagram" },
    this.#scroller, this.#follower.button);
  #rows = new Map<string, HTMLElement>();
  #columns = new Map<string, HTMLElement>();
  /** The moment of the run that the arrows are for, and the number of the first of them. */
  #shown?: { jumps: number; count: number; first: number };
  #isBusy = false;

  constructor(private readonly run: Run, private readonly pick: (agent: AgentReference) => void) {
    this.#scroller.onscroll = () => this.invalidate();
    new ResizeObserver(() => this.#noteWidth()).observe(this.#scroller);
  }

  setVisible(isVisible: boolean): void {
    this.root.hidden = !isVisible;
  }

  invalidate(): void {
    const { jumps, messageCount: count } = this.run;
    const shown = this.#shown;
    if (this.root.hidden || this.#isBusy) return;
    if (shown?.jumps === jumps) {
      // More messages would push out those that are being read.
      const isHeld = !this.#follower.isFollowing && count - shown.first >= MOST_MESSAGES;
      if (count === shown.count || isHeld) return;
    }
    this.#isBusy = true;
    void this.run.latestMessages().then((messages) => {
      const first = messages[0]?.number ?? 1;
      const { state, time, duration = Infinity } = this.run;
      // A run that is over is read from its start, if that is here.
      const isFollowing = !shown ? first > 1 || (state !== "ended" && time < duration)
        : shown.jumps !== jumps || this.#follower.isFollowing;
      if (!isFollowing && shown && first !== shown.first) return;
      this.#show(messages);
      this.#follower.setFollowing(isFollowing);
      this.#shown = { jumps, count, first };
    }, () => {
      // The transport bar tells of a lost connection. Until it is back, the old arrows stay.
      if (this.run.state === "ended") this.#shown = { jumps, count, first: shown?.first ?? 1 };
    }).finally(() => setTimeout(() => {
      this.#isBusy = false;
      this.invalidate();
    }, MILLISECONDS_BETWEEN_UPDATES));
  }

  /** If an arrow's ends may be out of sight, its words name them. */
  #noteWidth(): void {
    this.root.classList.toggle("wide", this.#sheet.offsetWidth > this.#scroller.clientWidth);
  }

  #show(messages: Message[]): void {
    const places = this.#placeAgents(messages);
    this.#rows = new Map(messages.map((message, index) => {
      const key = JSON.stringify(message);
      const row = this.#rows.get(key) ?? rowOf(message);
      const [from = 0, to = 0] = [places.get(message.from), places.get(message.to)];
      row.className = from < to ? "rightward" : from > to ? "leftward" : "to-itself";
      row.style.setProperty("--first", String(Math.min(from, to)));
      row.style.setProperty("--span", String(Math.abs(to - from)));
      const time = seconds(message.t);
      const isNewTime = time !== seconds(messages[index - 1]?.t ?? -1);
      write(row.firstElementChild as HTMLElement, isNewTime ? time : "");
      return [key, row];
    }));
    arrange(this.#list, [...this.#rows.values()]);
    const [first = 1, last] = [messages[0]?.number, messages.at(-1)?.number];
    write(this.#remark, [
      first > 1 && `These are messages ${first} to ${last}.`,
      this.run.unshownMessages > 0 &&
        `The trace's last ${this.run.unshownMessages} messages are too many to replay.`,
    ].filter(Boolean).join(" "));
    this.#noteWidth();
  }

  /** Gives the column of each. Those that have one keep their order, and others come after. */
  #placeAgents(messages: Message[]): Map<string, number> {
    const parties = new Set(messages.flatMap(({ from, to }) => [from, to]));
    const labels = [...new Set([...this.#columns.keys(), ...parties])]
      .filter((label) => parties.has(label));
    this.#columns = new Map(labels.map((label) =>
      [label, this.#columns.get(label) ?? this.#headOf(label)]));
    arrange(this.#heads, [...this.#columns.values()]);
    this.#sheet.style.setProperty("--columns", String(labels.length || 1));
    const longest = Math.max(0, ...labels.map(({ length }) => length));
    this.#sheet.style.setProperty("--longest-name", String(longest));
    return new Map(labels.map((label, index) => [label, index]));
  }

  #headOf(label: string): HTMLElement {
    const onclick = (): void => {
      const lane = [...this.run.history.lanes].find(({ agent }) => agent.label === label);
      this.pick(lane?.agent ?? { name: label, label });
    };
    const name = shortName(label, LONGEST_NAME);
    return element("div", {}, element("button", { title: label, onclick }, name));
  }
}
