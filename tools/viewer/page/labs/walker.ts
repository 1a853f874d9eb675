// A figure that plays frames at their own pace, and leaves a trail.
import * as THREE from "three";
import { Figure } from "../figure/figure";
import type { Frame } from "./navigation_model";
import { Paths } from "./paths";

/** A shorter halt, as between two answers from the program, does not break the gait. */
const haltSteps = 3;

export class Walker {
  readonly root = new THREE.Group();
  readonly #figure: Figure;
  readonly #trail: Paths;
  #frames: Frame[] = [];
  /** In steps, with a fraction. */
  #played = 0;
  #trailed = 0;
  #stride = 0;
  #stepsSinceMoved = Infinity;

  constructor(colour: string) {
    this.#figure = new Figure(colour);
    this.#trail = new Paths(colour, 4, 1);
    this.root.add(this.#figure.root, this.#trail.root);
    this.follow([]);
  }

  get isDone(): boolean {
    return this.#played >= this.#frames.length - 1;
  }

  get isStill(): boolean {
    return this.isDone && this.#stepsSinceMoved >= haltSteps;
  }

  /** It goes on as `frames` grows. With none, it is hidden. */
  follow(frames: Frame[]): void {
    this.#frames = frames;
    this.#played = this.#trailed = 0;
    this.#stepsSinceMoved = Infinity;
    this.#trail.show([]);
    this.root.visible = frames.length > 0;
  }

  /** `mostBehind` is the steps by which it may lag the last frame. */
  advance(steps: number, mostBehind = Infinity): void {
    const last = this.#frames.length - 1;
    if (last < 0) return;
    const hasBegun = this.#played > 0;
    this.#played = Math.min(Math.max(this.#played + steps, last - mostBehind), last);
    const whole = Math.floor(this.#played);
    const [x = 0, y = 0, heading = 0, action = ""] = this.#frames[whole] ?? [];
    const [nextX = x, nextY = y, nextHeading = heading] = this.#frames[whole + 1] ?? [];
    const part = this.#played - whole;
    const turn = THREE.MathUtils.euclideanModulo(nextHeading - heading + 180, 360) - 180;

    const { position, rotation } = this.#figure.root;
    const before = position.clone();
    position.set(x + part * (nextX - x), 0, -(y + part * (nextY - y)));
    rotation.y = THREE.MathUtils.degToRad(heading + part * turn);
    const moved = hasBegun ? position.distanceTo(before) : 0;
    this.#stride += action.startsWith("backward") ? -moved : moved;
    this.#stepsSinceMoved = moved > 1e-6 ? 0 : this.#stepsSinceMoved + steps;
    this.#figure.pose(this.#stepsSinceMoved < haltSteps ? { stride: this.#stride } : {});

    if (whole !== this.#trailed) this.#trail.show([this.#frames.slice(0, whole + 1)]);
    this.#trailed = whole;
  }
}
