// Runs the conatus command in an instance.
//
// The command blocks when it sleeps, or when the debugger holds it. Binaryen's Asyncify then saves
// its stack, so that the event loop runs; package.js lists the functions that this can be done to.
import type { Instance } from "./instance.js";
import type { Stream } from "./protocol.js";

const SAVED_STACK_BYTES = 1 << 16;

export interface Terminal {
  /** The bytes hold only during the call. */
  write(bytes: Uint8Array, stream: Stream): void;
  isTerminal(stream: Stream): boolean;
  /** Meanwhile the instance can be called. It may end early. */
  wait(milliseconds: number): Promise<void>;
  /** The command may still be tidying up. */
  exit(status: number): void;
}

function connectOutput(instance: Instance, terminal: Terminal): void {
  for (const [descriptor, stream] of [[1, "stdout"], [2, "stderr"]] as const) {
    const file = instance.files.getStream(descriptor);
    if (!terminal.isTerminal(stream)) file.tty = undefined;
    file.stream_ops = {
      write: (_file, heap, start, size) => {
        terminal.write(new Uint8Array(heap.buffer, start >>> 0, size), stream);
        return size;
      },
    };
  }
}

function copyWords(instance: Instance, words: number[]): number {
  return instance.copy(new Uint8Array(Uint32Array.from(words).buffer));
}

/** An instance can do this once. */
export async function runCommand(
  instance: Instance, args: string[], terminal: Terminal): Promise<void> {
  const { exports } = instance;
  connectOutput(instance, terminal);
  const texts = ["conatus", ...args].map((each) => instance.copy(new TextEncoder().encode(each)));
  const list = copyWords(instance, [...texts, 0]);
  const room = instance.copy(new Uint8Array(SAVED_STACK_BYTES));
  const stack = copyWords(instance, [room, room + SAVED_STACK_BYTES]);

  let wanted: number | undefined;
  let hasExited = false;
  instance.onExit = (status) => {
    hasExited = true;
    terminal.exit(status);
  };
  instance.onWait = (milliseconds) => {
    // The same call comes again at the end of the rewinding.
    if (wanted === undefined) exports.asyncify_start_unwind(stack);
    else exports.asyncify_stop_rewind();
    wanted = wanted === undefined ? milliseconds : undefined;
  };
  try {
    for (;;) {
      const status = instance.guard(() => exports.conatus_main(texts.length, list));
      if (wanted === undefined) return terminal.exit(status);
      exports.asyncify_stop_unwind();
      await terminal.wait(wanted);
      exports.asyncify_start_rewind(stack);
    }
  } catch (error) {
    if (!hasExited) throw error;
  }
}
