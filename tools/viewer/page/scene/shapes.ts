// The shapes that things may have. docs/scene.md lists them.
import type { Part } from "./batch";

export interface Looks {
  width: number;
  depth: number;
  height: number;
  colour: string;
  /** Of its footprint, if the run gives one. It then fills that, and no more. */
  outline?: "round" | "square";
}

export interface Shape extends Omit<Looks, "colour"> {
  /** Without one, each class gets its own. */
  colour?: string;
  /** People are drawn outside it. */
  outline?: "round" | "square";
  /** Whoever has it as a place is drawn sitting on it. */
  isSeat?: boolean;
  parts(looks: Looks): Part[];
}

const IRON = "#33373f";
const STEEL = "#c3c9d1";
const LINEN = "#f4efe6";

function legs({ width, depth }: Looks, height: number, colour: string): Part[] {
  return [-1, 1].flatMap((ahead) => [-1, 1].map((left): Part => [
    "box", colour, [0.04, 0.04, height], [ahead * (depth / 2 - 0.03), left * (width / 2 - 0.03), 0],
  ]));
}

function pedestal({ width, depth, height, colour, outline }: Looks): Part[] {
  return [
    ["drum", IRON, [0.55 * depth, 0.55 * width, 0.03]],
    ["drum", IRON, [0.07, 0.07, height - 0.04]],
    [outline === "square" ? "box" : "drum", colour, [depth, width, 0.05], [0, 0, height - 0.05]],
  ];
}

function plain(solid: Part[0]): Shape["parts"] {
  return ({ width, depth, height, colour, outline }) =>
    [[outline === "square" ? "box" : solid, colour, [depth, width, height]]];
}

function sized(width: number, height: number, depth = width): Omit<Looks, "colour"> {
  return { width, depth, height };
}

export const BOX: Shape = { ...sized(0.6, 0.6), outline: "square", parts: plain("box") };

export const SHAPES = new Map<string, Shape>(Object.entries({
  box: BOX,
  pillar: { ...sized(0.6, 1.2), colour: "#d9d2c5", outline: "round", parts: plain("drum") },
  mark: { ...sized(0.36, 0.006), colour: "#e9d8b8", parts: plain("drum") },
  door: {
    ...sized(1.2, 2.1, 0.8), colour: "#7a4a2e",
    parts: ({ width, depth, height, colour }) => [
      ["box", "#8c4a44", [2 * depth, width + 0.2, 0.012], [depth / 2, 0, 0]],
      ["box", colour, [0.08, width, height], [-depth / 2, 0, 0]],
      ["box", "#b4d6ea", [0.1, 0.7 * width, 0.4 * height], [-depth / 2, 0, 0.5 * height]],
    ],
  },
  table: { ...sized(1.1, 0.74), colour: LINEN, outline: "round", parts: pedestal },
  high_table: { ...sized(0.7, 1.02), colour: "#7a4a2e", outline: "round", parts: pedestal },
  stool: { ...sized(0.36, 0.7), colour: "#a8433c", isSeat: true, parts: pedestal },
  chair: {
    ...sized(0.42, 0.45), colour: "#6e4630", isSeat: true,
    parts: (looks) => {
      const { width, depth, height, colour } = looks;
      return [
        ...legs(looks, height - 0.04, IRON),
        ["box", colour, [depth, width, 0.05], [0, 0, height - 0.05]],
        ["box", colour, [0.04, width, 0.2], [-depth / 2, 0, height + 0.2]],
        ["box", IRON, [0.03, 0.04, 0.22], [-depth / 2, width / 2 - 0.03, height]],
        ["box", IRON, [0.03, 0.04, 0.22], [-depth / 2, 0.03 - width / 2, height]],
      ];
    },
  },
  bed: {
    ...sized(0.9, 0.48, 1.9), colour: "#7fb2c9", outline: "square", isSeat: true,
    parts: (looks) => {
      const { width, depth, height, colour } = looks;
      return [
        ...legs(looks, height - 0.18, STEEL),
        ["box", LINEN, [depth, width, 0.18], [0, 0, height - 0.2]],
        ["box", colour, [0.66 * depth, width + 0.02, 0.17], [0.175 * depth, 0, height - 0.17]],
        ["ball", "#ffffff", [0.36, 0.7 * width, 0.16], [0.25 - depth / 2, 0, height - 0.05]],
        ["box", STEEL, [0.04, width, 0.6], [-depth / 2, 0, height - 0.2]],
      ];
    },
  },
  counter: {
    ...sized(2.2, 1, 0.6), colour: "#27525a", outline: "square",
    parts: ({ width, depth, height, colour, outline }) => [
      ["box", colour, [depth - 0.08, width - 0.08, height - 0.06]],
      ["box", "#7a4a2e", [outline ? depth : depth + 0.06, width, 0.06], [0, 0, height - 0.06]],
    ],
  },
  machine: {
    ...sized(1.3, 0.9, 0.7), outline: "square",
    parts: ({ width, depth, height, colour }) => [
      ["box", "#4b5563", [depth - 0.04, width - 0.04, height - 0.05]],
      ["box", STEEL, [depth, width, 0.05], [0, 0, height - 0.05]],
      ["box", colour, [0.4 * depth, 0.7 * width, 0.5], [-0.26 * depth, 0, height]],
      ["box", IRON, [0.02, 0.56 * width, 0.26], [-0.06 * depth, 0, height + 0.05]],
      ["box", STEEL, [0.56 * depth, 0.74 * width, 0.1], [-0.19 * depth, 0, height + 0.48]],
    ],
  },
  plant: {
    ...sized(0.8, 1.5), colour: "#4c8a4f", outline: "round",
    parts: ({ width, height, colour }) => [
      ["pot", "#b9673f", [0.6 * width, 0.6 * width, 0.3 * height]],
      ["ball", colour, [width, width, 0.5 * height], [0, 0, 0.27 * height]],
      ["ball", colour, [0.7 * width, 0.7 * width, 0.4 * height], [0.06, 0.05, 0.6 * height]],
    ],
  },
  parcel: { ...sized(0.18, 0.14), parts: plain("box") },
  glass: { ...sized(0.13, 0.22), parts: plain("pot") },
  cup: {
    ...sized(0.15, 0.14),
    parts: ({ width, height, colour }) => [
      ["pot", "#ffffff", [width, width, height]],
      ["drum", colour, [0.8 * width, 0.8 * width, 0.01], [0, 0, height]],
    ],
  },
  plate: {
    ...sized(0.28, 0.09),
    parts: ({ width, height, colour }) => [
      ["drum", "#ffffff", [width, width, 0.02]],
      ["ball", colour, [0.55 * width, 0.8 * width, height], [0, 0, 0.01]],
    ],
  },
} satisfies Record<string, Shape>));

/** A person in a crowd. */
export function pawn(colour: string, isSitting: boolean): Part[] {
  const hips = isSitting ? 0.45 : 0.85;
  return [
    ["box", "#39404f", [0.2, 0.3, hips]],
    ["box", colour, [0.26, 0.46, 0.58], [0, 0, hips]],
    ["box", "#e2b48f", [0.23, 0.22, 0.25], [0.04, 0, hips + 0.61]],
  ];
}
