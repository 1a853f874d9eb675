// What the program answers about an agent.
import type { Message } from "../run/history";

export interface Excerpt<Item> {
  items: Item[];
  total: number;
}

/** Code made at run time has neither. */
export interface Place {
  file?: string;
  line?: number;
}

export type Bindings = [name: string, value: string][];

export interface Frame {
  trigger: string;
  formula: string;
  place: Place;
  bindings: Bindings;
}

export interface Intention {
  id: number;
  state: string;
  depth: number;
  frames: Frame[];
}

export interface Belief {
  text: string;
  sources: string[];
}

/** A line of an outline. It explains the nearest earlier line of a lesser depth. */
export interface Cause {
  depth: number;
  place: Place;
  text: string;
}

export interface Verdict {
  kind: "rejected" | "chosen" | "untried";
  plan: string;
  place: Place;
  reason: string;
  causes: Cause[];
}

/** How far the agent has got with an event. `handled` is a failure that a failure plan took up. */
export interface Progress {
  state: "waiting" | "under_way" | "achieved" | "failed" | "handled" | "dropped";
  /** Where it failed or was dropped. It may be empty. */
  formula: string;
  place: Place;
}

export interface Decision {
  t: number;
  event: string;
  verdicts: Verdict[];
  progress: Progress | null;
}

export interface Breakpoint {
  id: number;
  agent: string;
  file: string;
  line: number;
  event: string;
}

export interface Agent {
  id: number;
  name: string;
  label: string;
  role: string;
  killedAt: number | null;
}

export interface Partner {
  label: string;
  isKilled: boolean;
}

/** That of a killed agent is as it was at the end. */
export interface Mind {
  agent: Agent;
  beliefs: Excerpt<Belief>;
  events: Excerpt<string>;
  intentions: Excerpt<Intention>;
  messages: Excerpt<Message> & { partners: Partner[]; dropped: number };
  decisions: Decision[];
  files: string[];
}
