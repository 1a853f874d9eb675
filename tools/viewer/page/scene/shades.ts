// Colours agents by a published value, and cells by a layer's.
import type { Published } from "../run/spaces";
import type { Palette } from "./colours";
import { byName } from "./text";

type Rgb = readonly [number, number, number];

// Neither ramp has an end that is lost on a dark ground, or on the other ramp. Both get steadily
// lighter, so they can be read with no sense of hue.
const AGENT_RAMP: Rgb[] = [[80, 90, 255], [205, 95, 190], [255, 160, 80], [255, 245, 150]];
const LAYER_RAMP: Rgb[] = [[39, 44, 53], [38, 96, 62], [120, 176, 96]];
const STEPS = 32;
const MOST_NUMBERS_AS_LABELS = 8;
const UNPUBLISHED = "#6b7482";

export interface Shading {
  /** The ids of the agents that have each colour. */
  groups: Map<string, number[]>;
  legend: [label: string, colour: string][];
}

export interface LayerShading {
  /** With a pixel for each cell. */
  picture: HTMLCanvasElement;
  colourOf(cell: number): string;
  legend: Shading["legend"];
}

function along(ramp: Rgb[], share: number): number[] {
  const place = Math.max(0, Math.min(1, share || 0)) * (ramp.length - 1);
  const [from = [], to = from] = ramp.slice(Math.floor(place));
  return from.map((each, index) => Math.round(each + ((to[index] ?? each) - each) * (place % 1)));
}

function stepsOf(ramp: Rgb[]): number[][] {
  return Array.from({ length: STEPS + 1 }, (_, step) => along(ramp, step / STEPS));
}

function rangeOf(numbers: Iterable<number>): [least: number, most: number] {
  let [least, most] = [Infinity, -Infinity];
  for (const each of numbers) {
    if (each < least) least = each;
    if (each > most) most = each;
  }
  return [least, most];
}

function rampLegend(ramp: Rgb[], least: number, most: number, prefix = ""): Shading["legend"] {
  const shares = least === most ? [0] : [0, 0.25, 0.5, 0.75, 1];
  const unit = 10 ** Math.floor(Math.log10((most - least || Math.abs(most) || 1) / 100));
  const valueAt = (share: number): number =>
    Math.round((least + share * (most - least)) / unit) * unit;
  return shares.map((share) => [
    `${share === 0 ? prefix : ""}${Number(valueAt(share).toPrecision(6))}`,
    `rgb(${along(ramp, share).join()})`,
  ]);
}

/** Many different numbers get a ramp. Anything else gets a colour for each value. */
export function shade(
  ids: number[], values: (Published | undefined)[] | undefined, palette: Palette,
): Shading {
  const byValue = new Map<Published | undefined, number[]>();
  for (const id of ids) {
    const value = values ? values[id] : "agents";
    if (!byValue.get(value)?.push(id)) byValue.set(value, [id]);
  }
  const numbers = [...byValue.keys()].filter((value) => typeof value === "number");
  const hasRamp = numbers.length > MOST_NUMBERS_AS_LABELS;
  const [least, most] = rangeOf(numbers);
  const steps = stepsOf(AGENT_RAMP).map((colour) => `rgb(${colour.join()})`);
  const shading: Shading = { groups: new Map(), legend: [] };
  const entries = [...byValue];
  // A page that comes late meets all values at once. The commonest then gets the calmest colour.
  for (const [value] of entries.toSorted(([, one], [, other]) => other.length - one.length))
    if (value !== undefined && !(hasRamp && typeof value === "number")) palette.of(String(value));
  if (!hasRamp) entries.sort(([one], [other]) => byName(String(one), String(other)));
  for (const [value, members] of entries) {
    const isOnRamp = hasRamp && typeof value === "number";
    const colour = value === undefined ? UNPUBLISHED
      : isOnRamp ? (steps[Math.round((STEPS * (value - least)) / (most - least))] ?? UNPUBLISHED)
        : palette.of(String(value));
    if (!isOnRamp) shading.legend.push([`${value ?? "none"} ×${members.length}`, colour]);
    const group = shading.groups.get(colour) ?? [];
    for (const id of members) group.push(id);
    shading.groups.set(colour, group);
  }
  if (hasRamp) shading.legend.unshift(...rampLegend(AGENT_RAMP, least, most));
  return shading;
}

export function shadeLayer(name: string, values: Float64Array, width: number): LayerShading {
  const height = Math.max(1, Math.floor(values.length / width));
  const [least, most] = rangeOf(values);
  const pixels = new ImageData(width, height);
  const steps = stepsOf(LAYER_RAMP).map((colour) => [...colour, 255]);
  for (let cell = 0; cell < width * height; cell++) {
    const step = Math.round((STEPS * ((values[cell] ?? 0) - least)) / (most - least)) || 0;
    pixels.data.set(steps[step] ?? [], 4 * cell);
  }
  const picture = Object.assign(document.createElement("canvas"), { width, height });
  picture.getContext("2d")?.putImageData(pixels, 0, 0);
  const colourOf = (cell: number): string =>
    `rgb(${pixels.data.subarray(4 * cell, 4 * cell + 3).join()})`;
  return { picture, colourOf, legend: rampLegend(LAYER_RAMP, least, most, `${name} `) };
}
