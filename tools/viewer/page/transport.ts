// The bar that plays, pauses and steps a run.
import { element } from "./dom";
import type { Run } from "./run/run";
import { seconds, write } from "./scene/text";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 64];

/** A live run brings its own button to step back, and its own slider. */
export function transport(run: Run, back?: HTMLElement, slider?: HTMLElement): HTMLElement {
  const toggle = element("button", { className: "toggle" });
  // A press that was aimed at Pause must not play: not if the run stops by itself while the button
  // is down, and not as the second half of a double click.
  let wasRunning = false;
  toggle.onmousedown = ({ detail }) =>
    (wasRunning = run.state === "running" || (detail > 1 && wasRunning));
  toggle.onclick = ({ detail }) =>
    (run.state === "running" || (detail > 0 && wasRunning) ? run.pause() : run.play());
  const step = element("button", { onclick: () => run.step() }, "Step");
  const speed = element("select", {
    ariaLabel: "Speed",
    onchange: () => run.setSpeed(Number(speed.value)),
  });
  const offer = (value: number): void =>
    speed.add(new Option(value === 0 ? "fastest" : `${value}×`, String(value)));
  for (const each of run.seek ? SPEEDS : [...SPEEDS, 0]) offer(each);
  const time = element("span", { className: "time", role: "timer", ariaLabel: "Time" });
  const scrub = element("input", {
    type: "range", ariaLabel: "Position", min: "0", max: String(run.duration ?? 0), step: "any",
    oninput: () => run.seek?.(scrub.valueAsNumber),
  });
  const notice = element("span", { className: "notice", role: "status" });

  let shownSpeed: number | null | undefined;
  function update(): void {
    write(toggle, run.state === "running" ? "Pause" : "Play");
    write(time, seconds(run.time));
    write(notice, run.problem || (run.state === "ended" ? "The run has ended." : ""));
    notice.classList.toggle("problem", run.problem !== "");
    toggle.disabled = step.disabled = speed.disabled = run.state === "ended";
    if (run.seek) scrub.valueAsNumber = run.time;
    // Only on a change, or it would undo a choice that is on its way to the program.
    if (run.speed === shownSpeed) return;
    shownSpeed = run.speed;
    speed.hidden = run.speed === null;
    if (run.speed && ![...speed.options].some(({ value }) => Number(value) === run.speed))
      offer(run.speed);
    speed.value = String(run.speed);
  }
  run.onChange(update);
  update();
  return element("div", { className: "transport" },
    toggle, back, step, speed, time, slider ?? scrub, notice);
}
