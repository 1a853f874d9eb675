// What a page and its workers tell each other.

/** A project's files, by their paths, such as "src/agt/bob.asl". */
export type Files = Record<string, string | Uint8Array>;

/** A line of a trace. docs/experiments.md gives the kinds and their fields. */
export interface TraceRecord {
  kind: string;
  t?: number;
  agent?: string;
  [field: string]: unknown;
}

/** Both count from 0. Characters are UTF-16 units, as in a JavaScript string. */
export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Place {
  file: string;
  range: Range;
}

/** A message of the checker. */
export interface Finding extends Place {
  severity: "error" | "warning" | "note";
  /** The name of the check, such as "no-plan". */
  code: string;
  /** Further lines start with "help: " or "note: ". */
  message: string;
  related: (Place & { message: string })[];
}

export interface Suggestion {
  /** The text that replaces `range`. */
  label: string;
  range: Range;
  kind: "action" | "goal" | "belief" | "variable";
  /** Such as the signature. */
  detail: string;
  /** Markdown. */
  help?: string;
}

export interface Hover {
  /** Markdown. It quotes the user's source, so never let it become HTML unescaped. */
  help: string;
  range?: Range;
}

/** How a command ended. */
export interface Exit {
  /** As on the command line: 0 is success, 1 failure, 2 bad input, and 130 means stopped. */
  status: number;
  /** The files that it wrote or changed. */
  files: Record<string, Uint8Array>;
}

export type Stream = "stdout" | "stderr";

/** What a page asks of a worker. */
export interface Requests {
  command(files: Files, args: string[]): Exit;
  ask(command: object): unknown;
  interrupt(): void;
  check(files: Files): Finding[];
  complete(files: Files, file: string, position: Position): Suggestion[];
  hover(files: Files, file: string, position: Position): Hover | null;
  lab(command: object): unknown;
}

/** @internal */
export type ToWorker =
  | { module: WebAssembly.Module }
  /** The page has taken an output or a batch. */
  | { taken: true }
  | { id: number; request: keyof Requests; args: unknown[] };

export type FromWorker =
  | { id: number; result: unknown }
  | { id: number; error: string; isFatal: boolean }
  | { output: string; stream: Stream }
  /** JSON, of the records of one batch. */
  | { batch: string };
