// A grid environment, from above. Cell (0, 0) is at the top left.
import { element, fill } from "../dom";
import type { Run } from "../run/run";
import type { Point } from "../run/terms";
import { freshPen, theme } from "./canvas";
import { Palette } from "./colours";
import { FlatView } from "./flat_view";
import { legend } from "./legend";
import { shortName } from "./text";

const PADDING = 44;
const SECONDS_TO_SLIDE = 0.2;
const SMALLEST_WITH_DETAIL = 6;
const SMALLEST_WITH_NAMES = 44;

export class GridView extends FlatView {
  readonly #canvas = element("canvas", { role: "img" });
  readonly #legend = element("div", { className: "legend", role: "list", ariaLabel: "Legend" });
  readonly root = element("div", { className: "stage" }, this.#canvas, this.#legend);
  readonly #palette = new Palette();
  #corner: Point = [0, 0];
  #side = 1;

  constructor(private readonly run: Run, pick: (agent: string) => void) {
    super();
    new ResizeObserver(() => this.invalidate()).observe(this.root);
    this.#canvas.onclick = ({ offsetX, offsetY }) => {
      const x = Math.floor((offsetX - this.#corner[0]) / this.#side);
      const y = Math.floor((offsetY - this.#corner[1]) / this.#side);
      const found = [...run.floor.pieces].find(([, { at }]) => at[0] === x && at[1] === y);
      if (found && run.floor.roles.has(found[0])) pick(found[0]);
    };
  }

  protected draw(): void {
    const { grid, cells } = this.run.floor;
    if (!grid) return;
    const { clientWidth, clientHeight } = this.#canvas;
    const side = (this.#side = Math.max(0.01, Math.min(
      (clientWidth - 2 * PADDING) / grid.width, (clientHeight - 2 * PADDING) / grid.height)));
    this.#corner = [(clientWidth - side * grid.width) / 2, (clientHeight - side * grid.height) / 2];
    const pen = freshPen(this.#canvas);
    pen.translate(...this.#corner);

    pen.fillStyle = theme("raised");
    pen.fillRect(0, 0, side * grid.width, side * grid.height);
    const hasDetail = side >= SMALLEST_WITH_DETAIL;
    if (hasDetail) {
      pen.fillStyle = theme("line");
      for (let x = 0; x <= grid.width; x++) pen.fillRect(x * side, 0, 1, side * grid.height);
      for (let y = 0; y <= grid.height; y++) pen.fillRect(0, y * side, side * grid.width, 1);
    }
    const counts = new Map<string, number>();
    const inset = hasDetail ? 0.07 * side : 0;
    for (const { at: [x, y], label } of cells.values()) {
      counts.set(label, (counts.get(label) ?? 0) + 1);
      pen.fillStyle = this.#palette.of(label);
      pen.beginPath();
      pen.roundRect(x * side + inset, y * side + inset, side - 2 * inset, side - 2 * inset, inset);
      pen.fill();
    }
    this.#drawPieces(pen, counts);

    this.#canvas.ariaLabel = `A grid of ${grid.width} by ${grid.height}`;
    fill(this.#legend, ...legend([...counts].map(([label, count]) => [
      `${label} ×${count}`, this.#palette.of(label),
    ])));
  }

  #drawPieces(pen: CanvasRenderingContext2D, counts: Map<string, number>): void {
    const { floor, time, state } = this.run;
    const side = this.#side;
    pen.textAlign = "center";
    pen.font = `600 ${Math.min(15, side / 5)}px system-ui, sans-serif`;
    for (const [name, { at, from, time: moved }] of floor.pieces) {
      const role = floor.roles.get(name) ?? "piece";
      counts.set(role, (counts.get(role) ?? 0) + 1);
      const share = state === "running" ? Math.min(1, (time - moved) / SECONDS_TO_SLIDE) : 1;
      const centre = (axis: 0 | 1): number =>
        (from[axis] + (at[axis] - from[axis]) * share + 0.5) * side;
      pen.fillStyle = this.#palette.of(role);
      pen.beginPath();
      pen.arc(centre(0), centre(1), Math.max(1.5, 0.38 * side), 0, 2 * Math.PI);
      pen.fill();
      Object.assign(pen, { strokeStyle: "black", lineWidth: Math.min(2, side / 12) });
      pen.stroke();
      if (side < SMALLEST_WITH_NAMES) continue;
      // The outline shows it on a piece of any colour.
      Object.assign(pen, { fillStyle: "white", lineJoin: "round", lineWidth: 3 });
      pen.strokeText(shortName(name, 12), centre(0), centre(1), 0.7 * side);
      pen.fillText(shortName(name, 12), centre(0), centre(1), 0.7 * side);
    }
  }
}
