// Which colour stands for what.
import { Color } from "three";
import type { Body, Floor, Properties } from "../run/floor";
import { textOf } from "../run/terms";

const COLOURS = [
  "#f2a541", "#3f8fe0", "#e0565b", "#3fb68b", "#a678de", "#45c2d6",
  "#ef86b5", "#b5c94a", "#b07d56", "#8f9bb3", "#f3e08a", "#6a5fd1", "#f5f0e6", "#2f7d6b",
];

/** As #rrggbb, from that, from #rgb or from a name of CSS. */
function colourCalled(name: string): string | undefined {
  const isColour = Object.hasOwn(Color.NAMES, name) || /^#([\da-f]{3}){1,2}$/i.test(name);
  return isColour ? `#${new Color(name).getHexString()}` : undefined;
}

/** Hands out colours in turn, and remembers who has which. A label such as `red` gets its own. */
export class Palette {
  readonly #given = new Map<string, string>();
  #count = 0;

  of(label: string): string {
    let colour = this.#given.get(label);
    if (colour !== undefined) return colour;
    // A live run may make new labels for ever.
    if (this.#given.size >= 5000) this.#given.clear();
    colour = colourCalled(label) ?? COLOURS[this.#count++ % COLOURS.length] ?? "";
    this.#given.set(label, colour);
    return colour;
  }
}

export function ownColour(properties: Properties | undefined): string | undefined {
  return colourCalled(textOf(properties?.get("colour")));
}

/** Colours people by class, by role, by name, or by their group in some relation. */
export class Colouring {
  /** Unless one is chosen, the first scheme applies. */
  chosen?: string;
  readonly schemes = ["class", "role", "name"];
  readonly #palettes = new Map<string, Palette>();

  get scheme(): string {
    return this.chosen ?? this.schemes[0] ?? "";
  }

  /** Finds the relations that there are to choose from. */
  survey(floor: Floor): void {
    for (const { groups } of floor.bodies.values()) {
      for (const each of groups.keys())
        if (!this.schemes.includes(each)) this.schemes.unshift(each);
    }
    // Without classes or groups, people would differ by little else.
    if (!floor.hasWorld && floor.bodies.size > 0 && this.schemes[0] === "class")
      this.schemes.reverse();
  }

  labelOf(floor: Floor, { name, kind, groups }: Body): string {
    const role = floor.roles.get(name);
    if (this.scheme === "name") return name;
    return groups.get(this.scheme) ?? (this.scheme === "role" ? role : kind) ?? role ?? name;
  }

  colourOf(floor: Floor, body: Body): string {
    const palette = this.#palettes.get(this.scheme) ?? new Palette();
    this.#palettes.set(this.scheme, palette);
    const label = this.labelOf(floor, body);
    return (label === body.kind ? ownColour(body.properties) : undefined) ?? palette.of(label);
  }
}
