// The connection to a live run. An exported page has none.

/** A line of a trace. docs/experiments.md gives the kinds and their fields. */
export interface TraceRecord {
  kind: string;
  t?: number;
  agent?: string;
  [field: string]: unknown;
}

/** A parameter that some plan is waiting to hear of. */
export interface Control {
  name: string;
  value: number | string | boolean;
  least?: number;
  most?: number;
  whole?: boolean;
  /** As AgentSpeak text. */
  choices?: string[];
}

/** The stretch of a live run that it can go back to, in seconds. */
export interface Past {
  from: number;
  /** The present, which is later than the run's time while the past is shown. */
  until: number;
  isShown: boolean;
  canStepBack: boolean;
  snapshots: number;
  bytes: number;
}

/** The last record of every batch of a live run. */
export interface Status extends TraceRecord {
  kind: "status";
  t: number;
  state: "running" | "paused" | "ended";
  /** Of the virtual clock, where 0 is as fast as it can go. Null on the real clock. */
  speed: number | null;
  controls: Control[];
  past: Past | { obstacle: string };
  /** How many have been delivered. */
  messages: number;
  /** These count the times that the run was taken to another moment, and its reloads so far. */
  jumps: number;
  reloads: number;
  /** Set while a breakpoint or a step holds an agent. */
  stop?: {
    agent: string;
    id: number;
    label: string;
    reason: string;
    file?: string;
    line?: number;
    intention?: number;
    /** Rises with each stop. */
    number: number;
  };
}

/** Agents can share a name, one after another. With no id, it is the latest of that name. */
export interface AgentReference {
  name: string;
  id?: number;
  /** Such as "waiter (2)". */
  label: string;
}

export interface Link {
  /** Rejects with an Error whose message is for the user. */
  ask<Answer>(command: string, fields?: object): Promise<Answer>;

  /**
   * Gives a live run's records in batches. A `header` starts afresh: what follows it restates
   * all that still holds. That comes first, and again whenever this page has fallen behind.
   */
  listen(receive: (records: TraceRecord[]) => void, lose: () => void): void;
}
