// The connection to the conatus program. An exported page has none.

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

/** The last record of every batch of a live run. */
export interface Status extends TraceRecord {
  kind: "status";
  t: number;
  state: "running" | "paused" | "ended";
  /** Of the virtual clock, where 0 is as fast as it can go. Null on the real clock. */
  speed: number | null;
  controls: Control[];
  /** Set while a breakpoint or a step holds an agent. */
  stop?: {
    agent: string;
    reason: string;
    file?: string;
    line?: number;
    intention?: number;
    /** Rises with each stop. */
    number: number;
  };
}

export class Link {
  readonly #token = new URLSearchParams(location.search).get("token") ?? "";

  /** Rejects with an Error whose message is for the user. */
  async ask<Answer>(command: string, fields: object = {}): Promise<Answer> {
    const response = await fetch(this.#address("command"), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ command, ...fields }),
    }).catch(() => Promise.reject(new Error("conatus is no longer running")));
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as Answer;
  }

  /**
   * Gives a live run's records in batches. A `header` starts afresh: what follows it restates
   * all that still holds. That comes first, and again whenever this page has fallen behind.
   */
  listen(receive: (records: TraceRecord[]) => void, lose: () => void): void {
    const source = new EventSource(this.#address("events"));
    source.onmessage = (event: MessageEvent<string>) =>
      receive(JSON.parse(event.data) as TraceRecord[]);
    source.onerror = lose;
  }

  #address(route: string): string {
    return `/${route}?token=${encodeURIComponent(this.#token)}`;
  }
}
