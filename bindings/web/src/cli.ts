// The conatus command in Node.
import { writeSync } from "node:fs";
import { isatty } from "node:tty";
import { Alarm } from "./alarm.js";
import { compile } from "./binary.js";
import { runCommand } from "./command.js";
import { ConatusError, messageOf } from "./errors.js";
import { machinePath, useMachineFiles } from "./folder.js";
import { Instance } from "./instance.js";
import type { Stream } from "./protocol.js";

const DESCRIPTORS = { stdout: 1, stderr: 2 };
const STATUS_CLOSED_PIPE = 141;

function write(bytes: Uint8Array, stream: Stream): void {
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(DESCRIPTORS[stream], bytes, written);
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === "EPIPE") process.exit(STATUS_CLOSED_PIPE);
      if (code !== "EAGAIN") fail(`cannot write the output: ${message}`);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

function fail(message: string): never {
  console.error(`error: ${message}`);
  process.exit(1);
}

try {
  const instance = await Instance.create(await compile(new URL("conatus.wasm", import.meta.url)));
  useMachineFiles(instance.files);
  instance.callbacks.set("openView", () => {
    throw new ConatusError("--view: Node serves no page; use the playground or the native program");
  });
  const alarm = new Alarm();
  await runCommand(instance, process.argv.slice(2).map(machinePath), {
    write,
    isTerminal: (stream) => isatty(DESCRIPTORS[stream]),
    wait: (milliseconds) => alarm.sleep(milliseconds),
    exit: (status) => process.exit(status),
  });
} catch (error) {
  fail(messageOf(error));
}
