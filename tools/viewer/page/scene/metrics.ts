// Each metric's latest value, and its curve so far.
import { element, fill } from "../dom";
import { countUntil, type Sample } from "../run/history";
import type { Run } from "../run/run";
import { rounded } from "./text";

const MOST_METRICS = 200;
const MOST_POINTS = 100;
const SVG = "http://www.w3.org/2000/svg";

function curve(samples: Sample[], count: number, until: number): SVGElement {
  const length = Math.min(count, MOST_POINTS);
  const shown = Array.from({ length }, (_, index) =>
    samples[Math.ceil(((index + 1) * count) / length) - 1] as Sample);
  shown.push({ t: until, value: shown.at(-1)?.value ?? 0 });
  const finite = shown.filter(({ value }) => Number.isFinite(value));
  const values = finite.map(({ value }) => value);
  const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
  const line = document.createElementNS(SVG, "polyline");
  line.setAttribute("points", finite.map(({ t, value }) =>
    `${(100 * t) / (until || 1)},${17 - (16 * (value - least)) / (most - least || 1)}`).join(" "));
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 100 18");
  picture.append(line);
  return picture;
}

export class Metrics {
  readonly #rows = element("tbody");
  readonly root = element("section", { className: "metrics", ariaLabel: "Metrics" },
    element("h2", {}, "Metrics"), element("table", {}, this.#rows));
  #shown = "";

  constructor(private readonly run: Run) {}

  update(): void {
    const { history, time } = this.run;
    const known = [...history.metrics]
      .map(([name, samples]) => ({ name, samples, count: countUntil(samples, time) }))
      .filter(({ count }) => count > 0)
      .slice(0, MOST_METRICS);
    this.root.hidden = known.length === 0;
    const key = JSON.stringify(known.map(({ name, samples, count }) =>
      [name, samples[count - 1]?.t, String(samples[count - 1]?.value)]));
    if (key === this.#shown) return;
    this.#shown = key;
    const until = Math.max(...known.map(({ samples, count }) => samples[count - 1]?.t ?? 0));
    fill(this.#rows, ...known.map(({ name, samples, count }) => element("tr", {},
      element("th", { scope: "row" },
        ...name.split(/(?<=_)/).flatMap((word) => [word, element("wbr")])),
      element("td", {}, curve(samples, count, until)),
      element("td", { className: "figure" }, rounded(samples[count - 1]?.value ?? 0)))));
  }
}
