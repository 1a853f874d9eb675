// Small helpers for showing words and numbers.

/** Leaves the page alone if nothing has changed, which keeps a selection and saves a layout. */
export function write(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function shortened(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest - 1)}…` : text;
}

/** Names often differ only at their ends, as waiter1 and waiter2 do. So it cuts the middle. */
export function shortName(name: string, longest: number): string {
  const tail = Math.floor(longest / 2);
  return name.length > longest ? shortened(name, longest - tail) + name.slice(-tail) : name;
}

const ORDER = new Intl.Collator("en", { numeric: true });

/** For sorting. It puts party(9) before party(10). */
export const byName = (one: string, other: string): number => ORDER.compare(one, other);

/** To three figures, or to the nearest whole number. */
export function rounded(value: number): string {
  return String(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}

/** A run on the real clock may be over in less than a hundredth. */
export function seconds(time: number): string {
  return `${time.toFixed(time > 0 && time < 0.1 ? 4 : 2)} s`;
}

/** Such as `45 s`, `12 min` or `2.5 h`. */
export function duration(time: number): string {
  if (time < 120) return `${Math.round(time)} s`;
  return time < 7200 ? `${Math.round(time / 60)} min` : `${(time / 3600).toFixed(1)} h`;
}

const MOST_LISTED = 4;

/** Such as `ann, bob and cy`. */
export function listed(names: readonly string[]): string {
  const shown = names.length > MOST_LISTED
    ? [...names.slice(0, MOST_LISTED - 1), `${names.length - MOST_LISTED + 1} more`] : names;
  return [shown.slice(0, -1).join(", "), shown.at(-1)].filter(Boolean).join(" and ");
}
