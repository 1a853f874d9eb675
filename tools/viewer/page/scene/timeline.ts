// A row for each agent, which shows what it was doing. Only the rows in sight are drawn.
import { element, fill } from "../dom";
import type { AgentReference } from "../link";
import { countUntil, type Lane } from "../run/history";
import type { Run } from "../run/run";
import { freshPen, theme } from "./canvas";
import { inkOn, Palette } from "./colours";
import { legend } from "./legend";
import { shortName } from "./text";

const ROW = 15;
const NAMES = 96;
const SHORTEST_NAMED = 16;
const SECONDS_OF_A_LIVE_RUN = 120;
const QUIET_COLOURS = new Map([["idle", "#3d4553"], ["away", "#2a2f39"]]);

export class Timeline {
  readonly #canvas = element("canvas", { role: "img" });
  readonly #rows = element("div", {}, this.#canvas);
  readonly #scroller = element("div", { className: "rows" }, this.#rows);
  readonly #filter = element("input", {
    type: "search", placeholder: "Find an agent", ariaLabel: "Find an agent",
  });
  readonly #legend = element("div", { className: "legend", role: "list", ariaLabel: "Activities" });
  readonly root = element("section", { className: "timeline", ariaLabel: "Timeline" },
    element("div", {}, element("h2", {}, "Timeline"), this.#legend, this.#filter), this.#scroller);
  readonly #palette = new Palette();
  #lanes: Lane[] = [];

  constructor(private readonly run: Run, pick: (agent: AgentReference) => void) {
    this.#filter.oninput = this.#scroller.onscroll = () => this.update();
    new ResizeObserver(() => this.update()).observe(this.#scroller);
    this.#canvas.onclick = (event) => {
      const lane = this.#laneAt(event);
      if (run.seek && event.offsetX > NAMES) run.seek(this.#timeAt(event));
      else if (lane) pick(lane.agent);
    };
    this.#canvas.onpointermove = (event) => {
      const { agent: { label: name = "" } = {}, spans = [] } = this.#laneAt(event) ?? {};
      const label = spans[countUntil(spans, this.#timeAt(event)) - 1]?.label;
      this.#canvas.title = label ? `${name}: ${label}` : name;
    };
  }

  find(agent: string): void {
    this.#filter.value = agent;
    this.update();
  }

  update(): void {
    const wanted = this.#filter.value.trim().toLowerCase();
    const busy = [...this.run.history.lanes].filter(({ spans }) => spans.length > 0);
    this.root.hidden = busy.length === 0;
    // In a live run, those who have left come last.
    const isGone = ({ hasLeft }: Lane): number => Number(hasLeft && !this.run.seek);
    this.#lanes = busy
      .filter(({ agent }) => agent.label.toLowerCase().includes(wanted))
      .sort((one, other) => isGone(one) - isGone(other));
    const height = this.#lanes.length * ROW;
    this.#rows.style.height = `${height}px`;
    this.#canvas.style.height = `${Math.min(this.#scroller.clientHeight, height)}px`;
    this.#canvas.ariaLabel = `Timelines: ${this.#lanes.length}`;
    this.#draw();
  }

  get #window(): [from: number, to: number] {
    const { duration, time } = this.run;
    if (duration !== undefined) return [0, duration || 1];
    if (time > SECONDS_OF_A_LIVE_RUN) return [time - SECONDS_OF_A_LIVE_RUN, time];
    // It doubles as a young run grows, so that a run of a millisecond fills it too.
    return [0, Math.min(2 ** Math.ceil(Math.log2(time || 1)), SECONDS_OF_A_LIVE_RUN)];
  }

  #laneAt({ offsetY }: MouseEvent): Lane | undefined {
    return this.#lanes[Math.floor((offsetY + this.#scroller.scrollTop) / ROW)];
  }

  #timeAt({ offsetX }: MouseEvent): number {
    const [from, to] = this.#window;
    return from + ((to - from) * (offsetX - NAMES)) / (this.#canvas.clientWidth - NAMES);
  }

  #draw(): void {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const pen = freshPen(this.#canvas);
    const [from, to] = this.#window;
    const xOf = (time: number): number =>
      NAMES + Math.max(0, ((time - from) / (to - from)) * (width - NAMES));
    const { scrollTop } = this.#scroller;
    const first = Math.floor(scrollTop / ROW);
    const faint = theme("faint");
    const labels = new Set<string>();
    for (const [index, { agent, spans }] of
      this.#lanes.slice(first, first + height / ROW + 2).entries()) {
      const top = (first + index) * ROW - scrollTop;
      pen.fillStyle = faint;
      pen.fillText(shortName(agent.label, 15), 0, top + ROW / 2, NAMES - 6);
      for (const [rank, { t, label }] of spans.entries()) {
        const end = spans[rank + 1]?.t ?? this.run.duration ?? this.run.time;
        if (label === "" || end <= from) continue;
        labels.add(label);
        const [colour, left, length] = [this.#colourOf(label), xOf(t), xOf(end) - xOf(t)];
        pen.fillStyle = colour;
        pen.fillRect(left, top + 1, length, ROW - 2);
        // Its colour may also be that of a role in the picture, or look like another.
        if (length < SHORTEST_NAMED || pen.measureText(label).width + 6 > length) continue;
        pen.fillStyle = QUIET_COLOURS.has(label) ? faint : inkOn(colour);
        pen.fillText(label, left + 3, top + ROW / 2 + 0.5);
      }
    }
    // What is still to come is dimmed.
    const now = xOf(this.run.time);
    pen.fillStyle = `${theme("panel")}b0`;
    pen.fillRect(now, 0, width, height);
    pen.fillStyle = theme("text");
    pen.fillRect(now - 1, 0, 1, height);
    fill(this.#legend, ...legend([...labels].sort().map((each) => [each, this.#colourOf(each)])));
  }

  /** Work stands out from the time between. */
  #colourOf(label: string): string {
    return QUIET_COLOURS.get(label) ?? this.#palette.of(label);
  }
}
