// Which colour stands for what.
import { Color } from "three";
import type { Body, Floor, Properties } from "../run/floor";
import { textOf } from "../run/terms";

// Each is as far as it can be from those before it, also for readers who lack red, green or blue
// cones. So the first few, which most pictures use, differ most.
const COLOURS = [
  "#2f86ff", "#ff9d14", "#f7f7f2", "#d6295a", "#a98ec4", "#22fa8e", "#dfa9a9",
  "#a95822", "#a9dffa", "#733dfa", "#8e58a9", "#fa7358", "#228e73", "#c4fa58",
];

/** As #rrggbb, from that, from #rgb or from a name of CSS. */
function colourCalled(name: string): string | undefined {
  const isColour = Object.hasOwn(Color.NAMES, name) || /^#([\da-f]{3}){1,2}$/i.test(name);
  return isColour ? `#${new Color(name).getHexString()}` : undefined;
}

/** Black or white, whichever is easier to read on that colour. */
export function inkOn(colour: string): string {
  const { r, g, b } = new Color(colour);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b > 0.18 ? "black" : "white";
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

// A relation may itself be named `class`, as the bar's is.
const groupScheme = (relation: string): string => `group: ${relation}`;

const hasOneClassOfActor = ({ kinds }: Floor): boolean =>
  [...kinds].filter(([name, { root }]) => root === "actor" && name !== root).length === 1;

/** Colours people by class, by role, by name, or by their group in some relation. */
export class Colouring {
  chosen?: string;
  readonly schemes = new Set(["class", "role", "name"]);
  #usual = "class";
  readonly #palettes = new Map<string, Palette>();

  get scheme(): string {
    return this.chosen ?? this.#usual;
  }

  /** Finds the relations that there are to choose from, and what best tells people apart. */
  survey(floor: Floor): void {
    const bodies = [...floor.bodies.values()];
    const relations = new Set(bodies.flatMap(({ groups }) => [...groups.keys()]));
    for (const each of relations) this.schemes.add(groupScheme(each));
    // It changes only once, so that people keep their colours as others come and go.
    if (this.#usual !== "class" || bodies.length === 0) return;
    const classes = new Set(bodies.map(({ kind }) => kind));
    const roles = new Set(bodies.flatMap(({ name }) => floor.roles.get(name) ?? []));
    const [relation] = relations;
    if (!floor.hasWorld) this.#usual = relation === undefined ? "name" : groupScheme(relation);
    else if (bodies.some(({ properties }) => ownColour(properties))) return;
    else if (roles.size > classes.size) this.#usual = "role";
    else if (relation !== undefined && hasOneClassOfActor(floor))
      this.#usual = groupScheme(relation);
  }

  labelOf(floor: Floor, { name, kind, groups }: Body): string {
    const role = floor.roles.get(name);
    if (this.scheme === "name") return name;
    const [, group] = [...groups].find(([relation]) => groupScheme(relation) === this.scheme) ?? [];
    return group ?? (this.scheme === "role" ? role : kind) ?? role ?? name;
  }

  colourOf(floor: Floor, body: Body): string {
    const palette = this.#palettes.get(this.scheme) ?? new Palette();
    this.#palettes.set(this.scheme, palette);
    const label = this.labelOf(floor, body);
    return (label === body.kind ? ownColour(body.properties) : undefined) ?? palette.of(label);
  }
}
