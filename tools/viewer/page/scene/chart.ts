// A series over time, with a line for each condition and a band for its interval.
import { element, fill } from "../dom";
import { legend } from "./legend";
import { rounded, shortName, write } from "./text";

/** The margin is half of the 95% interval of a mean over that many runs. */
export type ChartPoint = [t: number, value: number, margin?: number, runs?: number];

export interface ChartLine {
  label: string;
  colour: string;
  points: ChartPoint[];
}

const SVG = "http://www.w3.org/2000/svg";
const [LEFT, RIGHT, TOP, BOTTOM] = [46, 14, 8, 20];
const MOST_POINTS = 600;

function shape(tag: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/** Round numbers, from at most the least value to at least the greatest. */
function ticksFor(values: number[], count: number): number[] {
  const least = values.reduce((one, other) => Math.min(one, other));
  const most = values.reduce((one, other) => Math.max(one, other));
  const rough = (most - least > Math.abs(most) * 1e-9 ? most - least : Math.abs(most) || 1) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(least / step + 1e-9);
  const length = Math.max(2, Math.ceil(most / step - 1e-9) - first + 1) || 2;
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}

function tickText(value: number): string {
  return String(value).length > 6 ? Number(value.toPrecision(3)).toExponential() : String(value);
}

function thinned(points: ChartPoint[]): ChartPoint[] {
  const finite = points.filter(([, value]) => Number.isFinite(value));
  const stride = Math.ceil(finite.length / MOST_POINTS);
  return finite.filter((_, index) => index % stride === 0 || index === finite.length - 1);
}

export class Chart {
  readonly #picture = shape("svg", { role: "img" });
  readonly #reading = element("span", { className: "figure" });
  readonly #legend = element("div", { className: "legend", role: "list" });
  readonly root: HTMLElement;
  #lines: ChartLine[] = [];
  #times: number[] = [0, 1];

  constructor(name: string, private readonly width: number, private readonly height: number) {
    this.#picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.#picture.setAttribute("aria-label", `${name} over time`);
    this.root = element("figure", { className: "chart" },
      element("figcaption", {}, element("b", {}, shortName(name, 60)), this.#reading),
      this.#picture, this.#legend);
    this.#picture.onpointerleave = () => this.#read();
    this.#picture.onpointermove = ({ clientX }) => {
      const box = this.#picture.getBoundingClientRect();
      const share = (((clientX - box.left) / box.width) * width - LEFT) / (width - LEFT - RIGHT);
      const [first = 0, last = 0] = [this.#times[0], this.#times.at(-1)];
      this.#read(first + share * (last - first));
    };
  }

  show(lines: ChartLine[]): void {
    this.#lines = lines.map((line) => ({ ...line, points: thinned(line.points) }));
    const points = this.#lines.flatMap((line) => line.points);
    this.#read();
    if (points.length === 0) return fill(this.#picture);
    const { width, height } = this;
    this.#times = ticksFor(points.map(([t]) => t), width / 70);
    // The interval of a count near zero would otherwise reach below it.
    const floor = points.every(([, value]) => value >= 0) ? 0 : -Infinity;
    const ends = points.flatMap(([, value, margin = 0]) =>
      [Math.max(floor, value - margin), value + margin]);
    const values = ticksFor(ends, height / 35);
    const along = (ticks: number[], value: number): number =>
      (value - (ticks[0] ?? 0)) / ((ticks.at(-1) ?? 1) - (ticks[0] ?? 0));
    const xOf = (t: number): number => LEFT + along(this.#times, t) * (width - LEFT - RIGHT);
    const yOf = (value: number): number =>
      height - BOTTOM - along(values, value) * (height - TOP - BOTTOM);
    const path = (some: ChartPoint[], side: number): string => some.map(([t, value, margin = 0]) =>
      `${xOf(t).toFixed(1)},${yOf(Math.max(floor, value + side * margin)).toFixed(1)}`).join(" ");
    const banded = this.#lines.filter((line) => line.points.some(([, , margin]) => margin));
    this.#picture.replaceChildren(
      ...values.flatMap((value) => [
        shape("path", { class: "rule", d: `M${LEFT} ${yOf(value)}H${width - RIGHT}` }),
        shape("text", { x: LEFT - 5, y: yOf(value) + 3, "text-anchor": "end" }, tickText(value)),
      ]),
      ...this.#times.map((t, index) =>
        shape("text", { x: xOf(t), y: height - 5, "text-anchor": "middle" },
          index === 0 ? `${tickText(t)} s` : tickText(t))),
      ...banded.map(({ colour, points: all }) => shape("polygon", {
        fill: colour, points: `${path(all, 1)} ${path(all.toReversed(), -1)}`,
      })),
      ...this.#lines.map(({ colour, points: all }) =>
        shape("polyline", { stroke: colour, points: path(all, 0) })));
  }

  /** Shows each line's value at a time. With no time, a single line shows its last. */
  #read(time = Infinity): void {
    const readings = this.#lines.map(({ label, colour, points }) => {
      const [t = 0, value, margin, runs] = points.findLast(([at]) => at <= time) ?? points[0] ?? [];
      const interval = runs && runs > 1 ? ` ± ${rounded(margin ?? 0)} (${runs} runs)` : "";
      return { t, label, colour, text: value === undefined ? "" : rounded(value) + interval };
    });
    const [first] = readings;
    const isPlain = readings.length === 1 && !first?.label;
    const value = isPlain ? first?.text : "";
    const isRead = isPlain || time < Infinity;
    write(this.#reading, isRead && first?.text ? `${value} at ${rounded(first.t)} s` : "");
    fill(this.#legend, ...legend(isPlain ? []
      : readings.map(({ label, colour, text }) => [isRead ? `${label}: ${text}` : label, colour]),
    200));
  }
}
