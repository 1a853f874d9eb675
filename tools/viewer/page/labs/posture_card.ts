// One person's sliders, attitude and posture types.
import { element, fill } from "../dom";
import type { Person, Showing } from "./posture_model";
import { group, Slider } from "./widgets";

const sliders: [name: string, label: string, low: string, high: string][] = [
  ["friendliness", "Friendliness", "cold", "warm"],
  ["confidence", "Confidence", "timid", "bold"],
  ["liking", "Liking for the other", "dislikes", "likes"],
  ["superiority", "Superiority to the other", "below", "above"],
  ["returns_warmth", "Answer to closeness", "withdraws", "returns it"],
  ["challenges", "Answer to dominance", "submits", "challenges"],
];

export const nameOf = (profile: string): string =>
  profile.replace(/^./, (first) => first.toUpperCase());
const spaced = (name: string): string => name.replaceAll("_", " ");

/** A bar from 0 to `value`, on a scale from `least` to 1. */
function meter(name: string, value: number, least: number): HTMLElement {
  const percent = (at: number): number =>
    (100 * (Math.max(least, Math.min(at, 1)) - least)) / (1 - least);
  const bar = element("span");
  bar.style.left = `${percent(Math.min(value, 0))}%`;
  bar.style.right = `${100 - percent(Math.max(value, 0))}%`;
  const rounded = (Math.round(value * 100) / 100).toFixed(2);
  return element("div", { className: "lab-meter" }, spaced(name),
    element("span", { className: "lab-track" }, bar),
    element("output", { ariaLabel: name, ariaLive: "off" }, rounded));
}

export class PostureCard {
  readonly root = element("aside");
  readonly #title = element("h3");
  readonly #sliders = element("div");
  readonly #attitude = element("div");
  readonly #types = element("div");
  #name = "";

  constructor(colour: string, readonly onMove: () => void) {
    this.root.style.setProperty("--own", colour);
    this.root.style.setProperty("--accent", colour);
    this.#title.style.color = colour;
    fill(this.root, this.#title, group("Sliders", this.#sliders),
      group("Attitude", this.#attitude), group("Posture types", this.#types));
  }

  /** From now on, the sliders change `person`. */
  edit(person: Person): void {
    this.#name = nameOf(person.profile);
    this.root.ariaLabel = this.#name;
    fill(this.#sliders, ...sliders.map(([name, label, ...ends]) => {
      const slider = new Slider({ label, ends, most: 1, step: 0.05 }, (value) => {
        person.sliders[name] = value;
        this.onMove();
      });
      slider.value = person.sliders[name] ?? 0;
      return slider.root;
    }));
  }

  show({ attitude: [affiliation, status], dominant, types }: Showing): void {
    this.#title.textContent = `${this.#name}: ${spaced(dominant)}`;
    fill(this.#attitude, meter("affiliation", affiliation, -1), meter("status", status, -1));
    fill(this.#types, ...types.map(({ type, value }) => meter(type, value, 0)));
  }
}
