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

const GONE = "conatus is no longer running";
const MILLISECONDS_BEFORE_RETRY = 2000;

/** Each whole server-sent event, but for comments. */
async function* eventsIn({ body }: Response): AsyncGenerator<[id: string, data: string]> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", piece; (piece = (await reader?.read())?.value) !== undefined;) {
    const events = (rest + piece).split("\n\n");
    rest = events.pop() ?? "";
    for (const event of events) {
      const [, id, data] = /^id: (\d+)\ndata: (.*)/s.exec(event) ?? [];
      if (id && data) yield [id, data];
    }
  }
}

export class Link {
  readonly #token = new URLSearchParams(location.search).get("token") ?? "";

  /** Rejects with an Error whose message is for the user. */
  async ask<Answer>(command: string, fields: object = {}): Promise<Answer> {
    const response = await fetch(this.#address("command"), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ command, ...fields }),
    }).catch(() => Promise.reject(new Error(GONE)));
    // Another run has the port by now.
    if (response.status === 403) throw new Error(GONE);
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as Answer;
  }

  /**
   * Gives a live run's records in batches. A `header` starts afresh: what follows it restates
   * all that still holds. That comes first, and again whenever this page has fallen behind.
   */
  async listen(receive: (records: TraceRecord[]) => void, lose: () => void): Promise<never> {
    // A browser makes only six connections to a server. So just one of its pages keeps one open,
    // and the others ask for one batch at a time.
    let mayStay = false;
    void navigator.locks.request("events", () => new Promise(() => (mayStay = true)));
    for (let after = ""; ;) {
      try {
        const address = `${this.#address("events")}&after=${after}&once=${!mayStay}`;
        const response = await fetch(address, { priority: "low", cache: "no-store" });
        if (!response.ok) throw new Error(response.statusText);
        for await (const [id, data] of eventsIn(response)) {
          after = id;
          // Apart, so that a fault in showing it is not taken for a lost connection.
          queueMicrotask(() => receive(JSON.parse(data) as TraceRecord[]));
        }
      } catch {
        after = "";
        lose();
        await new Promise((resume) => setTimeout(resume, MILLISECONDS_BEFORE_RETRY));
      }
    }
  }

  #address(route: string): string {
    return `/${route}?token=${encodeURIComponent(this.#token)}`;
  }
}
