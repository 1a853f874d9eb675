// A grid, a plane or a network of many agents, from above, coloured by a published value.
import { offer } from "../choices";
import { element, fill } from "../dom";
import type { Run } from "../run/run";
import { Spaces } from "../run/spaces";
import type { Point } from "../run/terms";
import { freshPen, theme } from "./canvas";
import { Palette } from "./colours";
import { FlatView } from "./flat_view";
import { legend } from "./legend";
import { layOut } from "./network_layout";
import { shade, shadeLayer, type LayerShading, type Shading } from "./shades";
import {
  drawAgents, drawGround, drawLinks, mapOfGrid, mapOfNetwork, mapOfPlane,
  type Camera, type SpaceMap,
} from "./space_drawing";
import { rounded, shortened, shortName } from "./text";

const PADDING = 46;
const REACH_OF_POINTER = 6;
const MOST_VALUES_SHOWN = 12;

/** A list that keeps its choice while the choices change. Until there is one, it has the first. */
class Choice {
  readonly #select = element("select");
  readonly root: HTMLElement;
  #chosen?: string;

  constructor(label: string, onChange: () => void) {
    this.#select.ariaLabel = label;
    this.root = element("label", {}, label, this.#select);
    this.#select.onchange = () => {
      this.#chosen = this.#select.value;
      onChange();
    };
  }

  among(options: string[], fewestShown: number): string | undefined {
    this.root.hidden = options.length < fewestShown;
    const value = options.find((each) => each === this.#chosen) ?? options[0];
    offer(this.#select, options.map((each) => [each, shortName(each, 30)]), value ?? "");
    return value;
  }
}

export class SpaceView extends FlatView {
  readonly #canvas = element("canvas", { role: "img" });
  /** What follows the pointer is apart, so that the picture need not be drawn again. */
  readonly #overlay = element("canvas", { ariaHidden: "true" });
  readonly #links = document.createElement("canvas");
  readonly #legend = element("div", { className: "legend", role: "list", ariaLabel: "Legend" });
  readonly #tip = element("div", { className: "tip", role: "tooltip", hidden: true });
  readonly #spaceChoice = new Choice("Space", () => this.#restyle(true));
  readonly #keyChoice = new Choice("Colour by", () => this.#restyle());
  readonly #layerChoice = new Choice("Layer", () => this.#restyle());
  readonly root = element("div", { className: "stage space" }, this.#canvas, this.#overlay,
    element("div", { className: "tools" },
      this.#spaceChoice.root, this.#keyChoice.root, this.#layerChoice.root,
      element("button", { onclick: () => this.#restyle(true) }, "Fit")),
    this.#legend, this.#tip);
  readonly #palettes = new Map<string, Palette>();
  #spaces = new Spaces();
  #map?: SpaceMap;
  #shading: Shading = { groups: new Map(), legend: [] };
  #layer?: LayerShading;
  #layout = new Map<number, Point>();
  #linksInLayout = 0;
  #zoom = 1;
  /** Of the middle of the space from that of the canvas, in pixels. */
  #shift: Point = [0, 0];
  #pointer?: Point;
  #dragged = 0;
  #styledVersion?: number;
  #drawnView = "";
  #drawnLinks = "";

  constructor(private readonly run: Run, pick: (agent: string) => void) {
    super();
    new ResizeObserver(() => this.invalidate()).observe(this.root);
    this.#overlay.onpointerdown = () => (this.#dragged = 0);
    this.#overlay.onpointermove = ({ offsetX, offsetY, buttons }) => {
      const [x, y] = this.#pointer ?? [offsetX, offsetY];
      this.#pointer = [offsetX, offsetY];
      if (buttons) {
        this.#dragged += Math.hypot(offsetX - x, offsetY - y);
        this.#shift = [this.#shift[0] + offsetX - x, this.#shift[1] + offsetY - y];
      }
      this.invalidate();
    };
    this.#overlay.onpointerleave = () => {
      this.#pointer = undefined;
      this.invalidate();
    };
    this.#overlay.onclick = ({ offsetX, offsetY }) => {
      const name = this.#spaces.names[this.#agentAt([offsetX, offsetY]) ?? -1];
      if (name !== undefined && this.#dragged < REACH_OF_POINTER) pick(name);
    };
    this.#overlay.addEventListener("wheel", (event) => this.#zoomAt(event), { passive: false });
  }

  #restyle(fits = false): void {
    if (fits) [this.#zoom, this.#shift] = [1, [0, 0]];
    this.#styledVersion = undefined;
    this.invalidate();
  }

  #zoomAt(event: WheelEvent): void {
    event.preventDefault();
    const zoom = Math.max(1, Math.min(1000, this.#zoom * Math.exp(-event.deltaY / 400)));
    const x = event.offsetX - this.#canvas.clientWidth / 2;
    const y = event.offsetY - this.#canvas.clientHeight / 2;
    const factor = zoom / this.#zoom;
    const [dx, dy] = this.#shift;
    this.#shift = zoom === 1 ? [0, 0] : [x + (dx - x) * factor, y + (dy - y) * factor];
    this.#zoom = zoom;
    this.invalidate();
  }

  /** The pixels to a unit, and the pixel of the space's corner. */
  #view(): [scale: number, left: number, top: number] {
    const { clientWidth, clientHeight } = this.#canvas;
    const [width, height] = this.#map?.size ?? [1, 1];
    const scale = this.#zoom * Math.min(
      Math.max(1, clientWidth - PADDING) / width, Math.max(1, clientHeight - 2 * PADDING) / height);
    const [dx, dy] = this.#shift;
    const left = (clientWidth - scale * width) / 2 + dx;
    return [scale, left, (clientHeight - scale * height) / 2 + dy];
  }

  #cameraOn(pen: CanvasRenderingContext2D): Camera {
    const [scale, left, top] = this.#view();
    const { clientWidth, clientHeight } = this.#canvas;
    pen.translate(left, top);
    pen.scale(scale, scale);
    const under = (x: number, y: number): Point => [(x - left) / scale, (y - top) / scale];
    return { pen, scale, visible: [under(0, 0), under(clientWidth, clientHeight)] };
  }

  #agentAt([x, y]: Point): number | undefined {
    const [scale, left, top] = this.#view();
    let nearest: number | undefined;
    let least = Math.max(REACH_OF_POINTER, (this.#map?.radius ?? 0) * scale) ** 2;
    for (const [id, place] of this.#map?.places ?? []) {
      const square = (left + place[0] * scale - x) ** 2 + (top + place[1] * scale - y) ** 2;
      if (square <= least) [nearest, least] = [id, square];
    }
    return nearest;
  }

  /** The nodes stay where they are, unless there are new ones or many links have changed. */
  #networkLayout(): Map<number, Point> {
    const { isNode, linkCount } = this.#spaces;
    if (Math.abs(linkCount - this.#linksInLayout) > 0.2 * this.#linksInLayout ||
        isNode.some((is, id) => is && !this.#layout.has(id)))
      [this.#layout, this.#linksInLayout] = [layOut(this.#spaces), linkCount];
    return this.#layout;
  }

  #style(): void {
    const { grid, plane, hasNetwork, published, layers } = this.#spaces;
    const kinds = [grid && "grid", plane && "plane", hasNetwork && "network"];
    const kind = this.#spaceChoice.among(kinds.filter((each) => typeof each === "string"), 2);
    if (kind === "grid" && grid) this.#map = mapOfGrid(this.#spaces, grid);
    else if (kind === "plane" && plane) this.#map = mapOfPlane(this.#spaces, plane);
    else this.#map = hasNetwork ? mapOfNetwork(this.#spaces, this.#networkLayout()) : undefined;

    const key = this.#keyChoice.among([...published.keys()].sort(), 1) ?? "";
    const palette = this.#palettes.get(key) ?? new Palette();
    this.#palettes.set(key, palette);
    this.#shading = shade([...(this.#map?.places.keys() ?? [])], published.get(key), palette);
    const names = kind === "grid" ? [...layers.keys(), "(none)"] : [];
    const name = this.#layerChoice.among(names, 2) ?? "";
    const values = layers.get(name);
    this.#layer = values && grid && shadeLayer(name, values, grid.width);
    fill(this.#legend, ...legend(this.#shading.legend), ...legend(this.#layer?.legend ?? []));
    const { description = "Nothing", places } = this.#map ?? {};
    this.#canvas.ariaLabel = `${description}, with ${places?.size ?? 0} agents`;
  }

  protected draw(): void {
    const log = this.run.history.spaces;
    const spaces = log.at(this.run.time);
    const isStale = spaces !== this.#spaces || log.version !== this.#styledVersion;
    [this.#spaces, this.#styledVersion] = [spaces, log.version];
    if (isStale) this.#style();
    const view = String([this.#view(), this.#canvas.clientWidth, this.#canvas.clientHeight]);
    if (isStale || view !== this.#drawnView) this.#drawPicture(view);
    this.#drawnView = view;
    this.#drawPointed();
  }

  #drawPicture(view: string): void {
    const camera = this.#cameraOn(freshPen(this.#canvas));
    const map = this.#map;
    if (!map) return;
    if (map.isLayout) {
      this.#copyLinks(camera.pen, map, view);
    } else {
      drawGround(camera, map, this.#layer);
      drawLinks(camera, this.#spaces, map);
    }
    drawAgents(camera, map, this.#shading);
  }

  /** In a network's own layout they seldom move, and they take far longer than the agents. */
  #copyLinks(target: CanvasRenderingContext2D, map: SpaceMap, view: string): void {
    const wanted = `${view} ${this.#spaces.linkDigest} ${this.#linksInLayout} ${this.#layout.size}`;
    if (wanted !== this.#drawnLinks) {
      this.#links.width = this.#canvas.width || 1;
      this.#links.height = this.#canvas.height || 1;
      const pen = this.#links.getContext("2d") as CanvasRenderingContext2D;
      pen.scale(devicePixelRatio, devicePixelRatio);
      drawLinks(this.#cameraOn(pen), this.#spaces, map);
    }
    this.#drawnLinks = wanted;
    target.save();
    target.resetTransform();
    target.drawImage(this.#links, 0, 0);
    target.restore();
  }

  #drawPointed(): void {
    const camera = this.#cameraOn(freshPen(this.#overlay));
    const id = this.#pointer && this.#agentAt(this.#pointer);
    const place = this.#map?.places.get(id ?? -1);
    this.#tip.hidden = !place;
    this.#overlay.style.cursor = place ? "pointer" : "";
    if (id === undefined || !place || !this.#map || !this.#pointer) return;
    drawLinks(camera, this.#spaces, this.#map, id);
    const { pen, scale } = camera;
    pen.strokeStyle = theme("text");
    pen.lineWidth = 2 / scale;
    pen.beginPath();
    pen.arc(...place, this.#map.radius + 3 / scale, 0, 2 * Math.PI);
    pen.stroke();
    const lines = [...this.#spaces.published].flatMap(([key, { [id]: value }]) =>
      value === undefined ? []
        : [shortened(`${key}: ${typeof value === "number" ? rounded(value) : value}`, 60)]);
    fill(this.#tip, element("b", {}, shortName(this.#spaces.names[id] ?? "", 60)),
      ...lines.slice(0, MOST_VALUES_SHOWN).map((line) => element("div", {}, line)));
    const [x, y] = this.#pointer;
    this.#tip.style.left = `${Math.min(x + 14, this.root.clientWidth - this.#tip.offsetWidth)}px`;
    this.#tip.style.top = `${Math.min(y + 14, this.root.clientHeight - this.#tip.offsetHeight)}px`;
  }
}
