// Turns the arrow keys into actions: one for each press, and one for each step that they are held.

const arrows = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];
/** A page that was frozen does not make up for all of it. */
const mostOverdueSteps = 20;

/** Of a real key, or of a button that stands for one. */
type Stroke = Pick<KeyboardEvent, "key" | "timeStamp"> & { repeat?: boolean };

export class ArrowKeys {
  readonly #held = new Set<string>();
  #steppedTo = 0;
  #timer?: number;

  constructor(readonly stepSeconds: number, readonly onActions: (actions: string[]) => void) {}

  /** Gives whether the key is an arrow. */
  press({ key, repeat, timeStamp }: Stroke): boolean {
    if (!arrows.includes(key)) return false;
    if (repeat || this.#held.has(key)) return true;
    this.#catchUp(timeStamp);
    this.#held.add(key);
    this.#steppedTo = timeStamp;
    this.#emit(1);
    this.#timer ??= setInterval(() => this.#catchUp(performance.now()), 500 * this.stepSeconds);
    return true;
  }

  release({ key, timeStamp }: Stroke): void {
    this.#catchUp(timeStamp);
    this.#held.delete(key);
    if (this.#held.size === 0) this.releaseAll();
  }

  releaseAll(): void {
    this.#held.clear();
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #catchUp(now: number): void {
    const period = 1000 * this.stepSeconds;
    const due = Math.max(0, Math.floor((now - this.#steppedTo) / period));
    this.#steppedTo += due * period;
    this.#emit(Math.min(due, mostOverdueSteps));
  }

  #emit(count: number): void {
    const [up, down, left, right] = arrows.map((key) => this.#held.has(key));
    const advance = up !== down && (up ? "forward" : "backward");
    const turn = left !== right && (left ? "left" : "right");
    const action = [advance, turn].filter(Boolean).join("_");
    if (action && count > 0) this.onActions(Array<string>(count).fill(action));
  }
}
