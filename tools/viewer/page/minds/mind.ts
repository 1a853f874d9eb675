// What the program answers about an agent.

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

export interface Message {
  t: number;
  from: string;
  to: string;
  performative: string;
  content: string;
}

export interface Verdict {
  kind: "rejected" | "chosen" | "untried";
  plan: string;
  place: Place;
  reason: string;
}

export interface Decision {
  t: number;
  event: string;
  verdicts: Verdict[];
}

export interface Breakpoint {
  id: number;
  agent: string;
  file: string;
  line: number;
  event: string;
}

export interface Mind {
  beliefs: Excerpt<Belief>;
  events: Excerpt<string>;
  intentions: Excerpt<Intention>;
  messages: Excerpt<Message> & { partners: string[] };
  decisions: Decision[];
  breakpoints: Breakpoint[];
  files: string[];
}
