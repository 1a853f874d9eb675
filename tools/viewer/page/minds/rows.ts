// One row for each part of a mind.
import { element } from "../dom";
import type { Message } from "../run/history";
import { seconds } from "../scene/text";
import type {
  Agent, Belief, Bindings, Cause, Decision, Frame, Intention, Place, Progress,
} from "./mind";

export type ShowPlace = (place: Place) => void;

/** It wraps between arguments, and shows only its start until it is clicked. */
function code(text: string, ...before: Node[]): HTMLElement {
  const parts = text.split(/(?<=[,(])/).flatMap((part) => [part, element("wbr")]);
  const made = element("code", { className: "short" }, ...before, ...parts);
  made.onclick = () => made.classList.remove("short");
  return made;
}

const faint = (text: string): HTMLElement => element("span", { className: "faint" }, text);
const time = (t: number): HTMLElement => faint(`${seconds(t)} `);

export function nameOf(file: string, line: number): string {
  return `${file.split("/").at(-1)}:${line}`;
}

function link(place: Place, show: ShowPlace): HTMLElement | false {
  if (place.file === undefined) return false;
  const properties = { className: "link", title: place.file, onclick: () => show(place) };
  return element("button", properties, nameOf(place.file, place.line ?? 0));
}

export function bindingsRow(bindings: Bindings): HTMLElement {
  const chips = bindings.map(([name, value]) => code(` = ${value}`, element("b", {}, name)));
  return element("div", { className: "bindings" }, ...chips);
}

export function agentRow(agent: Agent, isShown: boolean, pick: () => void): HTMLElement {
  return element("button",
    { ariaPressed: String(isShown), value: String(agent.id), title: agent.role, onclick: pick },
    agent.label, agent.killedAt !== null && faint(" killed"));
}

/** Only a goal can be achieved. Any other event's plan just finishes. */
export function progressRow(progress: Progress, isGoal: boolean, show: ShowPlace): HTMLElement {
  const { state, formula, place } = progress;
  const at = formula && ` at ${formula}`;
  const words = {
    waiting: "waiting for a plan",
    under_way: "under way",
    achieved: isGoal ? "achieved" : "finished",
    failed: `failed${at}`,
    handled: `failed${at}, and a failure plan took over`,
    dropped: `dropped${at}`,
  };
  return element("div", { className: `row progress ${state}` },
    element("span", {}, words[state]), link(place, show));
}

export function beliefRow({ text, sources }: Belief): HTMLElement {
  return element("div", { className: "row" }, code(text), faint(sources.join(", ") || "rule"));
}

export function eventRow(event: string): HTMLElement {
  return element("div", { className: "row" }, code(event));
}

function frameRow(frame: Frame, show: ShowPlace): HTMLElement {
  return element("div", { className: "frame" },
    code(frame.trigger),
    element("div", { className: "row formula" }, code(frame.formula), link(frame.place, show)),
    bindingsRow(frame.bindings));
}

export function intentionRow(intention: Intention, isHeld: boolean, show: ShowPlace): HTMLElement {
  const hidden = intention.depth - intention.frames.length;
  return element("div", { className: isHeld ? "intention held" : "intention" },
    element("div", {}, element("b", {}, `#${intention.id} `),
      faint(isHeld ? "stopped here" : intention.state)),
    ...intention.frames.map((frame) => frameRow(frame, show)),
    hidden > 0 && faint(`and ${hidden} more plans below`));
}

export function messageRow(message: Message, agent: string): HTMLElement {
  const way = message.from === agent ? `to ${message.to}` : `from ${message.from}`;
  return element("div", { className: "message" }, time(message.t), `${way} `,
    element("b", {}, message.performative), " ", code(message.content));
}

function causeRow({ depth, place, text }: Cause, show: ShowPlace): HTMLElement {
  const properties = { className: "row cause", role: "listitem", ariaLevel: String(depth + 1) };
  const row = element("div", properties, element("span", {}, text), link(place, show));
  row.style.marginLeft = `${2 + 7 * depth}px`;
  return row;
}

export function decisionRow(decision: Decision, show: ShowPlace): HTMLElement {
  const { progress, event } = decision;
  const marks = { rejected: "✗", chosen: "→", untried: "·" };
  const verdicts = decision.verdicts.map(({ kind, plan, place, reason, causes }) =>
    element("div", { className: `verdict ${kind}`, title: reason },
      element("div", { className: "row" }, code(`${marks[kind]} ${plan}`), link(place, show)),
      kind === "rejected" && element("div", { className: "reason" }, reason),
      causes.length > 0 &&
        element("div", { role: "list" }, ...causes.map((each) => causeRow(each, show))),
      kind === "chosen" && progress && progressRow(progress, event.startsWith("+!"), show)));
  const hasPlan = decision.verdicts.some(({ kind }) => kind === "chosen");
  const lack = verdicts.length === 0 ? "no plan has this trigger" : "no plan applied";
  return element("div", { className: "decision" },
    element("div", { className: "row" }, code(event), time(decision.t)),
    !hasPlan && element("div", { className: "problem" }, lack),
    ...verdicts);
}
