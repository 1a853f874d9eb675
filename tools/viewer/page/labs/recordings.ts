// The file of recordings that docs/navigation.md describes. The page writes it by itself, so that
// it still can when the program has stopped.
import type { Frame } from "./navigation_model";

const headings = "trajectory,step,x,y,heading,target_x,target_y,target_heading,action,arrived";

/** As the file has it, so that an approach is the same before and after a download. */
export function asWritten(approach: Frame[]): Frame[] {
  const rounded = (value: number, places: number): number => Number(value.toFixed(places));
  return approach.map(([x, y, heading, action]) => {
    const degrees = rounded(heading, 2);
    return [rounded(x, 4), rounded(y, 4), degrees === -180 ? 180 : degrees, action];
  });
}

/** `sources` go in the title, since they may be all that says that some of it is synthetic. */
export function csvOf(approaches: Frame[][], sources: string[]): string {
  const title = [...`Approaches from ${sources.join(" and ")}`].slice(0, 240).join("");
  const cell = /[,;\t"\r\n]/.test(title) ? `"${title.replaceAll('"', '""')}"` : title;
  const rows = approaches.flatMap((frames, number) => frames.map(([x, y, heading, action], step) =>
    [number, step, x.toFixed(4), y.toFixed(4), heading.toFixed(2), "0.0000,0.0000,0.00",
      action === "none" ? "" : action, true].join()));
  return [cell, headings, ...rows, ""].join("\n");
}
