import { element } from "../dom";
import { shortName } from "./text";

const MOST_ENTRIES = 14;

/** The items of a list that says what colours mean. */
export function legend(entries: [label: string, colour: string][], longest = 40): HTMLElement[] {
  const items = entries.slice(0, MOST_ENTRIES).map(([label, colour]) => {
    const swatch = element("i");
    swatch.style.background = colour;
    return element("span", { role: "listitem" }, swatch, shortName(label, longest));
  });
  const more = entries.length - items.length;
  return more > 0 ? [...items, element("span", { role: "listitem" }, `and ${more} more`)] : items;
}
