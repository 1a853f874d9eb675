// The series of one run beside its picture, and those of a sweep on a tab of their own.
import { element } from "../dom";
import type { Panel } from "../panel";
import { countUntil } from "../run/history";
import type { Run } from "../run/run";
import { theme } from "./canvas";
import { Chart, type ChartPoint } from "./chart";
import { Palette } from "./colours";

const MOST_CHARTS = 50;

export interface SweepChart {
  name: string;
  lines: { label: string; points: ChartPoint[] }[];
}

export class SeriesBoard {
  readonly root = element("section", { ariaLabel: "Series" }, element("h2", {}, "Series"));
  readonly #charts = new Map<string, { chart: Chart; shown?: string }>();

  constructor(private readonly run: Run) {}

  update(): void {
    const { history, time } = this.run;
    this.root.hidden = history.series.size === 0;
    // The run may have gone back to before a series began.
    for (const [name, { chart }] of this.#charts)
      if (!history.series.has(name) && this.#charts.delete(name)) chart.root.remove();
    for (const [name, samples] of [...history.series].slice(0, MOST_CHARTS)) {
      const entry = this.#charts.get(name) ?? { chart: new Chart(name, 300, 130) };
      if (!this.#charts.has(name)) this.root.append(entry.chart.root);
      this.#charts.set(name, entry);
      const count = countUntil(samples, time);
      const key = JSON.stringify([count, samples[count - 1]]);
      if (key === entry.shown) continue;
      entry.shown = key;
      const points = samples.slice(0, count).map(({ t, value }): ChartPoint => [t, value]);
      entry.chart.show([{ label: "", colour: theme("accent"), points }]);
    }
  }
}

export class SweepPanel implements Panel {
  readonly root = element("div", { className: "sweep" },
    element("p", {}, "Means over the seeds, with 95% intervals. Point at a chart to read it."));

  constructor(charts: SweepChart[]) {
    const palette = new Palette();
    for (const { name, lines } of charts.slice(0, MOST_CHARTS)) {
      const chart = new Chart(name, 640, 320);
      chart.show(lines.map((line) => ({ ...line, colour: palette.of(line.label) })));
      this.root.append(chart.root);
    }
  }

  setVisible(isVisible: boolean): void {
    this.root.hidden = !isVisible;
  }
}
