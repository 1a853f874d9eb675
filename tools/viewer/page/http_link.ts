// The link to the conatus program that served this page.
import type { Link, TraceRecord } from "./link";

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

export class HttpLink implements Link {
  readonly #token = new URLSearchParams(location.search).get("token") ?? "";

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

  listen(receive: (records: TraceRecord[]) => void, lose: () => void): void {
    void this.#poll(receive, lose);
  }

  async #poll(receive: (records: TraceRecord[]) => void, lose: () => void): Promise<never> {
    // A browser makes only six connections to a server. So just one of its pages keeps one open,
    // and the others ask for one batch at a time. A page of an earlier run may still be open, so
    // the lock is named for this run.
    let mayStay = false;
    void navigator.locks.request(this.#token, () => new Promise(() => (mayStay = true)));
    // Only that page is sure to hear of an orderly end, so it tells the others.
    const otherPages = new BroadcastChannel(this.#token);
    otherPages.onmessage = ({ data }: MessageEvent<TraceRecord[]>) => receive(data);
    const pass = (records: TraceRecord[]): void => {
      if (records.at(-1)?.kind === "closed") otherPages.postMessage(records);
      receive(records);
    };
    for (let after = ""; ;) {
      try {
        const address = `${this.#address("events")}&after=${after}&once=${!mayStay}`;
        const response = await fetch(address, { priority: "low", cache: "no-store" });
        if (!response.ok) throw new Error(response.statusText);
        for await (const [id, data] of eventsIn(response)) {
          after = id;
          // Apart, so that a fault in showing it is not taken for a lost connection.
          queueMicrotask(() => pass(JSON.parse(data) as TraceRecord[]));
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
