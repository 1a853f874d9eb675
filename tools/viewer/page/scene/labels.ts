// Words over the 3D scene: speech, work, the state of machines and doors, and names.
import * as THREE from "three";
import { element, fill } from "../dom";
import type { Floor } from "../run/floor";
import { assignments, isWaiting, latecomers, progressOf } from "../run/jobs";
import type { Point } from "../run/terms";
import type { Door } from "./doors";
import type { Furniture } from "./furniture";
import type { Person } from "./people";
import { listed, shortened, shortName, write } from "./text";

interface Label {
  style: "shout" | "remark" | "print" | "work" | "waiting" | "machine" | "locked" | "name" | "tag";
  /** Whose it is. */
  name: string;
  text: string;
  at: Point;
  height: number;
  /** Of the speaker. */
  colour?: string;
  /** From 0 to 1, for a person's work or for each job of a machine. */
  progress?: number[];
}

const MOST_LABELS = 90;
const MOST_BUBBLES = 10;
// A small picture gets fewer, or they would hide the people.
const PIXELS_FOR_EACH_BUBBLE = 130;
const LONGEST_NAME = 40;
const MOST_WORKERS = 30;
const MOST_PIXELS_RAISED = {
  shout: 100, remark: 100, print: 60, work: 64, waiting: 64, machine: 140, locked: 32, name: 16,
  tag: 0,
};
const PIXELS_BETWEEN_LABELS = 2;
// A bubble's tail cannot be nearer to its end than this.
const PIXELS_OF_A_CORNER = 16;
const PIXELS_OF_A_NAME = { x: 36, y: 15 };
const STYLES_THAT_AVOID_PEOPLE = new Set(["shout", "remark", "print", "work", "waiting"]);
const MOST_AVOIDED = 24;
const MOST_MEASURED = 5000;
const projected = new THREE.Vector3();

function named(name: string, words?: string | false): string {
  return shortName(name, LONGEST_NAME) + (words ? ` · ${shortened(words, 40)}` : "");
}

export function machineLabels(floor: Floor, furniture: Furniture, time: number): Label[] {
  return [...floor.machines].slice(0, MOST_LABELS).flatMap(([name, { queue, jobs }]) => {
    const machine = furniture.fixtures.get(name);
    if (!machine) return [];
    const { thing: { at }, height } = machine;
    // A crew shows its own progress, so its site needs only a name.
    if (floor.stepTypes.size > 0 && queue.length + jobs.length === 0)
      return { style: "tag", name, at, height: height / 2, text: named(name) };
    return {
      style: "machine", name, at, height: height + 1,
      text: named(name, queue.length > 0 && `${queue.length} queuing`),
      progress: jobs.slice(0, 8).map(({ start, seconds }) => (time - start) / (seconds || 1)),
    };
  });
}

export function doorLabels(doors: Door[]): Label[] {
  return doors.filter(({ state }) => state === "locked").map(({ thing: { name, at } }) => ({
    style: "locked", name, text: "locked", at, height: 1.1,
  }));
}

/** For those who work, or wait for the rest of their crew. */
export function workLabels(floor: Floor, people: Person[], time: number): Label[] {
  const assigned = assignments(floor);
  return people.flatMap(({ at, height, mark: { body: { name, work } } }): Label | [] => {
    if (!work) return [];
    const label = (words: string): Omit<Label, "style"> =>
      ({ name, at, height, text: named(name, words) });
    if (!isWaiting(work))
      return { ...label(work.activity), style: "work", progress: [progressOf(work, time)] };
    const step = assigned.get(name);
    const awaited = listed(step ? latecomers(floor, step) : []) || "its crew";
    return { ...label(`waits for ${awaited}`), style: "waiting" };
  }).slice(0, MOST_WORKERS);
}

/** Of what was said since then, shouts first and then the newest. `width` is the picture's. */
export function speechLabels(people: Iterable<Person>, since: number, width: number): Label[] {
  return [...people]
    .flatMap(({ at, height, colour, mark: { body: { name, speech } } }) =>
      speech && speech.time > since ? { ...speech, name, at, height, colour } : [])
    .sort((one, other) =>
      Number(other.manner === "shout") - Number(one.manner === "shout") || other.time - one.time)
    .slice(0, THREE.MathUtils.clamp(Math.round(width / PIXELS_FOR_EACH_BUBBLE), 2, MOST_BUBBLES))
    .map(({ manner, words, ...rest }) => ({ ...rest, style: manner, text: shortened(words, 100) }));
}

export function nameLabel({ at, height, mark: { body: { name, posture } } }: Person): Label {
  const attitude = posture?.dominant && posture.dominant !== "neutral" && posture.dominant;
  return { style: "name", name, text: named(name, attitude), at, height };
}

function boxOf({ offsetLeft, offsetTop, offsetWidth, offsetHeight }: HTMLElement): THREE.Box2 {
  return new THREE.Box2(new THREE.Vector2(), new THREE.Vector2(offsetWidth, offsetHeight))
    .translate(new THREE.Vector2(offsetLeft, offsetTop));
}

/** How far to move a label's box from its owner, so that it is in view and covers nothing. */
function findRoom(
  box: THREE.Box2, { style }: Label, view: THREE.Box2, taken: THREE.Box2[],
): THREE.Vector2 | undefined {
  const reach = Math.max(0, (box.max.x - box.min.x) / 2 - PIXELS_OF_A_CORNER);
  const inward = Math.max(0, view.min.x - box.min.x) + Math.min(0, view.max.x - box.max.x);
  const shifts = [THREE.MathUtils.clamp(inward, -reach, reach), -reach, reach].map(Math.round);
  const [offset, moved] = [new THREE.Vector2(), new THREE.Box2()];
  const most = MOST_PIXELS_RAISED[style];
  const rises = Array.from({ length: most / 4 + 1 }, (_, index) => 4 * index);
  // Close under the top, it has to come down over its owner instead.
  const falls = box.min.y - most < view.min.y ? rises.slice(1, 13).map((each) => -each) : [];
  for (const raised of [...rises, ...falls]) {
    for (const shift of shifts) {
      moved.copy(box).translate(offset.set(shift, -raised));
      if (view.containsBox(moved) && !taken.some((each) => each.intersectsBox(moved)))
        return offset;
    }
  }
  return undefined;
}

export class Labels {
  readonly root = element("div", { className: "labels" });
  #shown = new Map<string, HTMLElement>();
  /** Measuring costs a layout, so each text is measured once for each width of the window. */
  readonly #measured = new Map<string, THREE.Box2>();

  constructor(
    private readonly camera: THREE.Camera, private readonly pick: (name: string) => void,
  ) {}

  /** In pixels. Undefined if it is out of sight. */
  project([x, y]: Point, height: number, size: THREE.Vector2): THREE.Vector2 | undefined {
    projected.set(x, height, -y).project(this.camera);
    if (projected.toArray().some((each) => !(Math.abs(each) <= 1))) return undefined;
    return new THREE.Vector2((1 + projected.x) / 2, (1 - projected.y) / 2).multiply(size);
  }

  /**
   * One that would cover an earlier one, or an obstacle, moves a little, or is left out. Unless
   * there is a crowd, speech and work also keep clear of the other people if they can.
   */
  show(labels: Label[], size: THREE.Vector2, obstacles: HTMLElement[], people: Person[]): void {
    const figures = people.length > MOST_AVOIDED ? [] : people.flatMap((each) =>
      this.#figureOf(each, size) ?? []);
    const view = new THREE.Box2(new THREE.Vector2(), size);
    const taken = obstacles.map(boxOf);
    const placed = new Map<string, { label: Label; anchor: THREE.Vector2; by: THREE.Vector2 }>();
    for (const label of labels) {
      const key = `${label.style} ${label.name}`;
      const anchor = this.project(label.at, label.height, size)?.round();
      if (!anchor || placed.has(key)) continue;
      const box = this.#measure(label).clone().translate(anchor);
      const others = STYLES_THAT_AVOID_PEOPLE.has(label.style)
        ? figures.flatMap((each) => (each.name === label.name ? [] : each.box)) : undefined;
      const by = (others && findRoom(box, label, view, [...taken, ...others])) ??
        findRoom(box, label, view, taken);
      if (!by) continue;
      taken.push(box.translate(by));
      if (placed.set(key, { label, anchor, by }).size === MOST_LABELS) break;
    }
    for (const [key, old] of this.#shown) if (!placed.has(key)) old.remove();
    this.#shown = new Map([...placed].map(([key, { label, anchor, by }]) => {
      const made = this.#shown.get(key) ?? this.#make(label);
      made.style.translate = `${anchor.x + by.x}px ${anchor.y + by.y}px`;
      made.style.setProperty("--shifted-by", `${by.x}px`);
      made.style.setProperty("--raised-by", `${-by.y}px`);
      made.style.setProperty("--speaker", label.colour ?? null);
      // A raised label's tail passes behind those below it.
      made.style.zIndex = String(anchor.y + by.y);
      return [key, spell(made, label)];
    }));
  }

  /** Round the upper half of a person, and its name. */
  #figureOf(
    { at, height, mark }: Person, size: THREE.Vector2,
  ): { name: string; box: THREE.Box2 } | undefined {
    const [head, waist] = [this.project(at, height, size), this.project(at, height / 2, size)];
    if (!head || !waist) return undefined;
    const box = new THREE.Box2().setFromPoints([head, waist]);
    box.expandByVector(new THREE.Vector2(PIXELS_OF_A_NAME.x / 2, 0)).min.y -= PIXELS_OF_A_NAME.y;
    return { name: mark.body.name, box };
  }

  /** The room that it takes, in whole pixels from the point that it stands on. */
  #measure(label: Label): THREE.Box2 {
    const key = `${innerWidth} ${label.style} ${label.progress?.length} ${label.text}`;
    const known = this.#measured.get(key);
    if (known) return known;
    if (this.#measured.size >= MOST_MEASURED) this.#measured.clear();
    const trial = spell(this.#make(label), label);
    const { width, top, bottom } = trial.getBoundingClientRect();
    const origin = this.root.getBoundingClientRect().top;
    trial.remove();
    const half = Math.ceil(width / 2);
    const box = new THREE.Box2(
      new THREE.Vector2(-half, Math.floor(top - origin)), new THREE.Vector2(half, bottom - origin));
    box.expandByScalar(PIXELS_BETWEEN_LABELS / 2);
    this.#measured.set(key, box);
    return box;
  }

  #make({ style, name }: Label): HTMLElement {
    const made = element("div", { className: style, title: name }, element("span"));
    if (style === "machine" || style === "work") made.append(element("div"));
    if (!["machine", "locked", "tag"].includes(style)) made.onclick = () => this.pick(name);
    this.root.append(made);
    return made;
  }
}

function spell(made: HTMLElement, { text, progress }: Label): HTMLElement {
  write(made.children[0] as HTMLElement, text);
  if (progress) showProgress(made.children[1] as HTMLElement, progress);
  return made;
}

function showProgress(holder: HTMLElement, shares: number[]): void {
  if (holder.children.length !== shares.length)
    fill(holder, ...shares.map(() => element("progress")));
  for (const [index, share] of shares.entries())
    (holder.children[index] as HTMLProgressElement).value = share;
}
