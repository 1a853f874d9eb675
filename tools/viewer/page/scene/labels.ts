// Words over the 3D scene: speech, work, the state of machines and doors, and names.
import * as THREE from "three";
import { element, fill } from "../dom";
import type { Floor } from "../run/floor";
import { assignments, isWaiting, latecomers, progressOf } from "../run/jobs";
import type { Point } from "../run/terms";
import type { Door } from "./doors";
import type { Furniture } from "./furniture";
import type { Person } from "./people";
import { listed, shortened, write } from "./text";

interface Label {
  style: "shout" | "remark" | "print" | "work" | "waiting" | "machine" | "locked" | "name" | "tag";
  /** Whose it is. */
  name: string;
  text: string;
  at: Point;
  height: number;
  /** From 0 to 1, for a person's work or for each job of a machine. */
  progress?: number[];
}

const MOST_LABELS = 90;
const MOST_BUBBLES = 10;
const MOST_WORKERS = 30;
const MOST_PIXELS_RAISED = {
  shout: 80, remark: 80, print: 40, work: 64, waiting: 64, machine: 140, locked: 32, name: 16,
  tag: 0,
};
const LETTERS_IN_A_LINE = 26;
const projected = new THREE.Vector3();

export function machineLabels(floor: Floor, furniture: Furniture, time: number): Label[] {
  return [...floor.machines].slice(0, MOST_LABELS).flatMap(([name, { queue, jobs }]) => {
    const machine = furniture.fixtures.get(name);
    if (!machine) return [];
    const { thing: { at }, height } = machine;
    // A crew shows its own progress, so its site needs only a name.
    if (floor.stepTypes.size > 0 && queue.length + jobs.length === 0)
      return { style: "tag", name, at, height: height / 2, text: shortened(name, 40) };
    return {
      style: "machine", name, at, height: height + 1,
      text: queue.length > 0 ? `${name} · ${queue.length} queuing` : name,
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
      ({ name, at, height, text: shortened(`${name} · ${words}`, 60) });
    if (!isWaiting(work))
      return { ...label(work.activity), style: "work", progress: [progressOf(work, time)] };
    const step = assigned.get(name);
    const awaited = listed(step ? latecomers(floor, step) : []) || "its crew";
    return { ...label(`waits for ${awaited}`), style: "waiting" };
  }).slice(0, MOST_WORKERS);
}

/** Of what was said since then, shouts first and then the newest. */
export function speechLabels(people: Iterable<Person>, since: number): Label[] {
  return [...people]
    .flatMap(({ at, height, mark: { body: { name, speech } } }) =>
      speech && speech.time > since ? { ...speech, name, at, height } : [])
    .sort((one, other) =>
      Number(other.manner === "shout") - Number(one.manner === "shout") || other.time - one.time)
    .slice(0, MOST_BUBBLES)
    .map(({ manner, words, ...rest }) => ({ ...rest, style: manner, text: shortened(words, 100) }));
}

export function nameLabel({ at, height, mark: { body: { name, posture } } }: Person): Label {
  const attitude = posture?.dominant && posture.dominant !== "neutral" && posture.dominant;
  const text = shortened(attitude ? `${name} · ${attitude}` : name, 60);
  return { style: "name", name, text, at, height };
}

/** Measuring would cost a layout for each label in each frame, so this is an estimate. */
function boxOf({ style, text }: Label, x: number, y: number): THREE.Box2 {
  const isSpeech = style === "shout" || style === "remark" || style === "print";
  const lines = isSpeech ? Math.ceil(text.length / LETTERS_IN_A_LINE) : 1;
  const width = isSpeech ? 7 * Math.min(text.length, LETTERS_IN_A_LINE) + 20 : 6 * text.length + 8;
  const height = style === "name" || style === "tag" ? 14 : 15 * lines + (isSpeech ? 14 : 12);
  return new THREE.Box2(
    new THREE.Vector2(x - width / 2, y - height), new THREE.Vector2(x + width / 2, y));
}

export class Labels {
  readonly root = element("div", { className: "labels" });
  #shown = new Map<string, HTMLElement>();

  constructor(
    private readonly camera: THREE.Camera, private readonly pick: (name: string) => void,
  ) {}

  /** In pixels. Undefined if it is out of sight. */
  project([x, y]: Point, height: number, size: THREE.Vector2): THREE.Vector2 | undefined {
    projected.set(x, height, -y).project(this.camera);
    if (projected.toArray().some((each) => !(Math.abs(each) <= 1))) return undefined;
    return new THREE.Vector2((1 + projected.x) / 2, (1 - projected.y) / 2).multiply(size);
  }

  /** One that would cover an earlier one moves up, or is left out if that is not enough. */
  show(labels: Label[], size: THREE.Vector2): void {
    const shown = new Map<string, HTMLElement>();
    const taken: THREE.Box2[] = [];
    for (const label of labels) {
      const key = `${label.style} ${label.name}`;
      const point = this.project(label.at, label.height, size);
      if (!point || shown.has(key)) continue;
      const isCovering = (): boolean => {
        const box = boxOf(label, point.x, point.y);
        return taken.some((each) => each.intersectsBox(box));
      };
      const anchor = point.y;
      while (anchor - point.y < MOST_PIXELS_RAISED[label.style] && isCovering()) point.y -= 4;
      if (isCovering()) continue;
      taken.push(boxOf(label, point.x, point.y));
      const made = this.#shown.get(key) ?? this.#make(label);
      made.style.translate = `${point.x.toFixed(0)}px ${point.y.toFixed(0)}px`;
      made.style.setProperty("--raised-by", `${anchor - point.y}px`);
      // A raised bubble's tail passes behind those below it.
      made.style.zIndex = point.y.toFixed(0);
      write(made.children[0] as HTMLElement, label.text);
      if (label.progress) showProgress(made.children[1] as HTMLElement, label.progress);
      if (shown.set(key, made).size === MOST_LABELS) break;
    }
    for (const [key, old] of this.#shown) if (!shown.has(key)) old.remove();
    this.#shown = shown;
  }

  #make({ style, name }: Label): HTMLElement {
    const made = element("div", { className: style, title: name }, element("span"));
    if (style === "machine" || style === "work") made.append(element("div"));
    if (!["machine", "locked", "tag"].includes(style)) made.onclick = () => this.pick(name);
    this.root.append(made);
    return made;
  }
}

function showProgress(holder: HTMLElement, shares: number[]): void {
  if (holder.children.length !== shares.length)
    fill(holder, ...shares.map(() => element("progress")));
  for (const [index, share] of shares.entries())
    (holder.children[index] as HTMLProgressElement).value = share;
}
