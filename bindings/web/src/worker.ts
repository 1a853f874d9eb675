// The script of a page's worker. client.ts is its other side.
import { Editor } from "./editor.js";
import { messageOf } from "./errors.js";
import { HostedCommand } from "./hosted_command.js";
import { Instance } from "./instance.js";
import type { Files, FromWorker, Position, Requests, ToWorker } from "./protocol.js";

type Handlers =
  { [Name in keyof Requests]: (id: number, ...args: Parameters<Requests[Name]>) => unknown };

const post = (message: FromWorker): void => postMessage(message);

function serve(instance: Instance): (message: ToWorker) => void {
  const command = new HostedCommand(instance, post);
  let editor: Editor | undefined;
  const edit = (): Editor => editor ??= new Editor(instance);
  const handlers: Handlers = {
    command: (id, files: Files, args: string[]) =>
      command.run(files, args, (result) => post({ id, result })),
    ask: (_id, fields) => command.ask(fields),
    interrupt: () => command.interrupt(),
    check: (_id, files) => edit().check(files),
    complete: (_id, files, file, position: Position) => edit().complete(files, file, position),
    hover: (_id, files, file, position: Position) => edit().hover(files, file, position),
    lab: (_id, fields) => instance.call("lab", fields),
  };
  const answer = async (id: number, request: keyof Requests, args: unknown[]): Promise<void> => {
    try {
      const handle = handlers[request] as (...all: unknown[]) => unknown;
      post({ id, result: await handle(id, ...args) });
    } catch (error) {
      const message = error instanceof Error ? error.message : messageOf(error);
      post({ id, error: message, isFatal: instance.hasCrashed });
    }
  };
  return (message) => {
    if ("request" in message) void answer(message.id, message.request, message.args);
    else command.acknowledge();
  };
}

// The first message has the program. Later ones wait for it, in their order.
let receiver: Promise<(message: ToWorker) => void> | undefined;
onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) receiver = Instance.create(data.module).then(serve);
  else receiver?.then((receive) => receive(data)).catch(
    (error) => post({ id: 0, error: `cannot start: ${messageOf(error)}`, isFatal: true }));
};
