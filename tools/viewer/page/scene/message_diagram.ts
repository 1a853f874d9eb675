// A sequence diagram: a column for each agent, and an arrow for each message, oldest first.
import "./message_diagram.css";
import { arrange, element } from "../dom";
import type { AgentReference } from "../link";
import type { Message } from "../run/history";
import type { Run } from "../run/run";
import { seconds, shortened, write } from "./text";

const LONGEST_CONTENT = 300;
const MILLISECONDS_BETWEEN_UPDATES = 250;

function rowOf({ t, from, to, performative, content }: Message): HTMLElement {
  return element("div", { role: "listitem", title: `${from} to ${to}, at ${seconds(t)}` },
    element("time"),
    element("div", {},
      element("p", {}, element("span", {}, element("b", {}, performative), " ",
        element("code", {}, shortened(content, LONGEST_CONTENT)))),
      element("i", { role: "img", ariaLabel: `from ${from} to ${to}` })));
}

export class MessageDiagram {
  readonly #heads = element("header");
  readonly #remark = element("p", { className: "remark" });
  readonly #list = element("div", { role: "list" });
  readonly #sheet = element("div", {}, this.#heads, this.#remark, this.#list);
  readonly root = element("section",
    { className: "diagram", ariaLabel: "Sequence diagram", tabIndex: 0 }, this.#sheet);
  #rows = new Map<string, HTMLElement>();
  #columns = new Map<string, HTMLElement>();
  #shown = "";
  #isBusy = false;

  constructor(private readonly run: Run, private readonly pick: (agent: AgentReference) => void) {}

  setVisible(isVisible: boolean): void {
    this.root.hidden = !isVisible;
    this.#shown = "";
  }

  invalidate(): void {
    const wanted = `${this.run.jumps} ${this.run.messageCount}`;
    if (this.root.hidden || this.#isBusy || wanted === this.#shown) return;
    this.#isBusy = true;
    void this.run.latestMessages().then((messages) => {
      this.#show(messages, this.#shown === "");
      this.#shown = wanted;
    }, () => {
      // The transport bar tells of a lost connection. Until it is back, the old arrows stay.
      if (this.run.state === "ended") this.#shown = wanted;
    }).finally(() => setTimeout(() => {
      this.#isBusy = false;
      this.invalidate();
    }, MILLISECONDS_BETWEEN_UPDATES));
  }

  #show(messages: Message[], isFirst: boolean): void {
    const { scrollTop, clientHeight, scrollHeight } = this.root;
    // A run that stands still is read from its start.
    const isFollowing =
      isFirst ? this.run.state === "running" : scrollTop + clientHeight >= scrollHeight - 4;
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
    const total = messages.at(-1)?.number ?? 0;
    write(this.#remark, [
      total > messages.length && `These are the last ${messages.length} of ${total} messages.`,
      this.run.unshownMessages > 0 &&
        `The trace's last ${this.run.unshownMessages} messages are too many to replay.`,
    ].filter(Boolean).join(" "));
    if (isFollowing) this.root.scrollTop = this.root.scrollHeight;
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
    return new Map(labels.map((label, index) => [label, index]));
  }

  #headOf(label: string): HTMLElement {
    const onclick = (): void => {
      const lane = [...this.run.history.lanes].find(({ agent }) => agent.label === label);
      this.pick(lane?.agent ?? { name: label, label });
    };
    return element("div", {}, element("button", { title: label, onclick }, label));
  }
}
