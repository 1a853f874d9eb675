import { arrange } from "./dom";
import { write } from "./scene/text";

/** Updates a drop-down list. Options that stay are kept, so the list may be open meanwhile. */
export function offer(
  select: HTMLSelectElement, choices: [value: string, words: string][], chosen: string,
): void {
  const old = new Map([...select.options].map((option) => [option.value, option]));
  arrange(select, choices.map(([value, words]) => {
    const option = old.get(value) ?? new Option("", value);
    write(option, words);
    return option;
  }));
  if (select.value !== chosen) select.value = chosen;
}
