// The button and the slider that take a live run back.
import { element } from "./dom";
import type { Live } from "./run/live";
import { rounded, seconds } from "./scene/text";

// So that the slider has two ends even if no time has passed.
const SHORTEST_SECONDS = 1e-6;

export function rewinder(run: Live): { button: HTMLElement; slider: HTMLElement } {
  const button = element("button", { onclick: () => run.stepBack() }, "Step back");
  const range = element("input", { type: "range", ariaLabel: "Position", step: "any" });
  const why = element("span", { className: "obstacle", hidden: true });
  let isDragged = false;

  function update(): void {
    const { past } = run;
    const isOff = !past || "obstacle" in past;
    range.disabled = isOff;
    button.disabled = isOff || !past.canStepBack;
    range.hidden = isOff && past !== undefined;
    why.hidden = !range.hidden;
    if (isOff) {
      button.title = why.title = why.textContent = past ? `No going back: ${past.obstacle}` : "";
      return;
    }
    button.title = "Go back to just before the latest formula";
    range.title = `Drag back as far as ${seconds(past.from)}. Snapshots kept: ${past.snapshots}, ` +
      `in ${rounded(past.bytes / 2 ** 20)} MiB`;
    // Or it would move under the user's hand.
    if (isDragged || run.isOnItsWay) return;
    range.min = String(past.from);
    range.max = String(Math.max(past.until, past.from + SHORTEST_SECONDS));
    range.value = past.isShown ? String(run.time) : range.max;
  }

  range.onpointerdown = () => (isDragged = true);
  range.onpointerup = range.onpointercancel = () => (isDragged = false);
  // The ends are before all that happened at the first instant, and after all at the last.
  range.oninput = () => {
    const [time, from, until] = [range.valueAsNumber, Number(range.min), Number(range.max)];
    const margin = (until - from) * 1e-9;
    run.goTo(time <= from + margin ? -1 : time >= until - margin ? Number.MAX_VALUE : time);
  };
  run.onChange(update);
  update();
  return { button, slider: element("div", { className: "rewinder" }, range, why) };
}
