// The run in three dimensions.
import * as THREE from "three";
import { offer } from "../choices";
import { element, fill } from "../dom";
import { including, widened, type Area } from "../run/geometry";
import type { Run } from "../run/run";
import type { Point } from "../run/terms";
import { Stage, type View } from "../stage";
import { Batch } from "./batch";
import { Building } from "./building";
import { Colouring } from "./colours";
import { doorParts, doorsOf, type Door } from "./doors";
import { Furniture } from "./furniture";
import { doorLabels, Labels, machineLabels, nameLabel, speechLabels, workLabels } from "./labels";
import { legend } from "./legend";
import { People, type Person } from "./people";
import { RoomSigns } from "./room_signs";
import { stagePeople } from "./staging";
import { byName } from "./text";

const MARGIN = 0.5;
const ELBOW_ROOM = 0.42;
const MOST_NAMES_UNASKED = 24;
const MOST_DESCRIBED = 20;
const SECONDS_OF_SPEECH = 3;
const SECONDS_TO_EASE = 0.12;
const PIXELS_OF_A_CLICK = 26;
const USUAL_BEARING = new THREE.Vector3(0.34, 0.72, 0.8);
const BEARING_OVER_WALLS = new THREE.Vector3(0.1, 1, 0.72);

/** In half metres, so that it seldom changes as people wander. */
function areaOf({ floor, extent }: Run): Area {
  // Something may stand outside the walls, such as an outdoor table, and it needs a floor too.
  const corners = extent ? [extent.least, extent.most] : [];
  if (floor.walls) return widened(corners.reduce(including, floor.walls), ELBOW_ROOM);
  const margin = floor.partitions.length > 0 ? 0.1 : floor.hasWorld ? MARGIN : 2 * MARGIN;
  const { least, most } = widened(extent ?? including(undefined, [0, 0]), margin);
  const snapped = ([x, y]: Point, round: (value: number) => number): Point =>
    [round(2 * x) / 2, round(2 * y) / 2];
  return { least: snapped(least, Math.floor), most: snapped(most, Math.ceil) };
}

export class RoomView {
  readonly #bearing = USUAL_BEARING.clone();
  readonly #stage = new Stage(this.#bearing);
  readonly root = this.#stage.root;
  readonly #building = new Building();
  readonly #furniture = new Furniture();
  readonly #fixtures = new Batch();
  readonly #doors = new Batch();
  readonly #signs = new RoomSigns();
  readonly #colouring = new Colouring();
  readonly #people = new People(this.#furniture, this.#colouring);
  readonly #labels: Labels;
  readonly #legend = element("div", { className: "legend", role: "list", ariaLabel: "Legend" });
  readonly #schemes = element("select", { ariaLabel: "Colour by" });
  readonly #names = element("input", { type: "checkbox" });
  readonly #toolbar: HTMLElement;
  /** Names are shown until the user, or a crowd, turns them off. */
  #wantsNames?: boolean;
  #hovered?: string;
  #drawn = { layout: "", area: "", legend: "", words: "", jumps: -1, time: 0 };

  constructor(private readonly run: Run, private readonly pick: (agent: string) => void) {
    const stage = this.#stage;
    this.#labels = new Labels(stage.camera, pick);
    stage.scene.add(this.#building.root, this.#fixtures.root, this.#people.root);
    stage.scene.add(this.#signs.root, this.#doors.root);
    stage.onFrame((seconds) => this.#draw(seconds));
    this.#toolbar = this.#tools();
    this.root.append(this.#labels.root, this.#toolbar, this.#legend);
    this.#followPointer();
  }

  setVisible(isVisible: boolean): void {
    this.root.hidden = !isVisible;
    this.#stage.setVisible(isVisible);
  }

  invalidate(): void {
    this.#stage.invalidate();
  }

  get #size(): THREE.Vector2 {
    return new THREE.Vector2(this.root.clientWidth, this.root.clientHeight);
  }

  #tools(): HTMLElement {
    const buttons = [["orbit", "Orbit"], ["top", "Top"]].map(([view, title]) => {
      const onclick = (): void => {
        for (const each of buttons) each.ariaPressed = String(each === button);
        this.#stage.setView(view as View);
      };
      const button = element("button", { ariaPressed: String(view === "orbit"), onclick }, title);
      return button;
    });
    this.#names.onchange = () => {
      this.#wantsNames = this.#names.checked;
      this.invalidate();
    };
    this.#schemes.onchange = () => {
      this.#colouring.chosen = this.#schemes.value;
      this.invalidate();
    };
    const names = element("label", {}, this.#names, "Names");
    return element("div", { className: "tools" }, ...buttons, this.#schemes, names);
  }

  #followPointer(): void {
    const canvas = this.root.querySelector("canvas") as HTMLCanvasElement;
    const pressedAt = new THREE.Vector2();
    const pointOf = (event: MouseEvent): THREE.Vector2 =>
      new THREE.Vector2(event.offsetX, event.offsetY);
    canvas.onpointerdown = (event) => pressedAt.copy(pointOf(event));
    canvas.onclick = (event) => {
      const name = this.#personAt(pointOf(event));
      if (name !== undefined && pressedAt.distanceTo(pointOf(event)) < 5) this.pick(name);
    };
    canvas.onpointermove = (event) => {
      const name = this.#personAt(pointOf(event));
      if (name === this.#hovered) return;
      this.#hovered = name;
      canvas.style.cursor = name === undefined ? "" : "pointer";
      this.invalidate();
    };
  }

  #personAt(pointer: THREE.Vector2): string | undefined {
    const size = this.#size;
    let [nearest, least]: [string | undefined, number] = [undefined, PIXELS_OF_A_CLICK];
    for (const [name, { at, height }] of this.#people.all) {
      for (const share of [0.2, 0.55, 0.9]) {
        const gap = this.#labels.project(at, share * height, size)?.distanceTo(pointer) ?? Infinity;
        if (gap < least) [nearest, least] = [name, gap];
      }
    }
    return nearest;
  }

  #draw(seconds: number): boolean {
    const { floor, time, jumps, state } = this.run;
    const size = this.#size;
    this.#furnish();
    this.#colouring.survey(floor);
    // People keep easing as fast as the run goes, and a paused run shows them on their marks.
    const elapsed = Math.max(seconds, time - this.#drawn.time);
    const eases = state === "running" && jumps === this.#drawn.jumps;
    Object.assign(this.#drawn, { jumps, time });
    const marks = stagePeople(floor, this.#furniture, time);
    const isMoving = this.#people.move(marks, eases ? 1 - Math.exp(-elapsed / SECONDS_TO_EASE) : 1);
    this.#people.draw(floor);
    const doors = doorsOf(floor);
    this.#drawDoors(doors);
    this.#explainColours();
    this.#label(size, doors);
    this.#describe(doors);
    return isMoving;
  }

  #furnish(): void {
    const { floor } = this.run;
    const area = areaOf(this.run);
    const key = JSON.stringify(area);
    const layout = `${floor.layout} ${key}`;
    if (layout === this.#drawn.layout) return;
    const box = this.#building.build(floor, area);
    this.#bearing.copy(floor.partitions.length > 0 ? BEARING_OVER_WALLS : USUAL_BEARING);
    if (key !== this.#drawn.area) this.#stage.frame(box, { keepsUsersView: true });
    this.#stage.camera.updateMatrixWorld();
    Object.assign(this.#drawn, { layout, area: key });
    this.#furniture.arrange(floor, area);
    this.#fixtures.clear();
    for (const each of this.#furniture.fixtures.values())
      this.#fixtures.add(each.shape.parts(each), each.thing.at, each.heading);
    this.#signs.build(floor, [...this.#furniture.fixtures.values()]);
  }

  #drawDoors(doors: Door[]): void {
    this.#doors.clear();
    for (const door of doors) {
      const parts = doorParts(door, this.#people.all.values());
      this.#doors.add(parts, door.thing.at, door.footprint.heading);
    }
  }

  /** For those who cannot see the picture. */
  #describe(doors: Door[]): void {
    const rooms = [...this.run.floor.namedRooms.keys()].slice(0, MOST_DESCRIBED);
    const words = [
      ...(rooms.length > 0 ? [`Rooms: ${rooms.join(", ")}.`] : []),
      ...doors.slice(0, MOST_DESCRIBED).map(({ thing, state }) => `${thing.name} is ${state}.`),
    ].join(" ");
    if (words === this.#drawn.words) return;
    this.#drawn.words = words;
    Object.assign(this.root.querySelector("canvas") ?? {}, { role: "img", ariaLabel: words });
  }

  #label(size: THREE.Vector2, doors: Door[]): void {
    const { floor, time, speed } = this.run;
    const people = [...this.#people.all.values()];
    const hovered = this.#people.all.get(this.#hovered ?? "");
    // In a fast run, speech stays for long enough to be read.
    const lasts = SECONDS_OF_SPEECH * THREE.MathUtils.clamp((speed ?? 1) / 2, 1, 4);
    if (people.length > MOST_NAMES_UNASKED) this.#wantsNames ??= false;
    this.#names.checked = this.#wantsNames ?? true;
    // A label for work has the name in it.
    const work = workLabels(floor, hovered ? [...new Set([hovered, ...people])] : people, time);
    const workers = new Set(work.map(({ name }) => name));
    const needsName = ({ mark }: Person): boolean => !workers.has(mark.body.name);
    const machines = machineLabels(floor, this.#furniture, time);
    this.#labels.show([
      ...(hovered && needsName(hovered) ? [nameLabel(hovered)] : []),
      ...speechLabels(people, time - lasts, size.x),
      ...work,
      ...doorLabels(doors),
      ...machines.filter(({ style }) => style !== "tag"),
      ...(this.#names.checked ? people.filter(needsName).map(nameLabel) : []),
      ...(this.#names.checked ? machines.filter(({ style }) => style === "tag") : []),
    ], size, [this.#toolbar, this.#legend], people);
  }

  #explainColours(): void {
    const { floor } = this.run;
    const colouring = this.#colouring;
    const { schemes, scheme } = colouring;
    offer(this.#schemes, [...schemes].map((each) => [each, `Colour by ${each}`]), scheme);
    const tally = new Map<string, { colour: string; count: number }>();
    for (const body of floor.bodies.values()) {
      const label = colouring.labelOf(floor, body);
      const entry = tally.get(label) ?? { colour: colouring.colourOf(floor, body), count: 0 };
      entry.count++;
      tally.set(label, entry);
    }
    const key = JSON.stringify([...tally]);
    if (key === this.#drawn.legend) return;
    this.#drawn.legend = key;
    const entries = [...tally].sort(([one], [other]) => byName(one, other));
    fill(this.#legend, ...legend(entries.map(([label, { colour, count }]) => [
      count > 1 ? `${label} ×${count}` : label, colour,
    ])));
  }
}
