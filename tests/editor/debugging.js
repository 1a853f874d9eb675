// An editor's debugger, made of the test client by the protocol's makers, and a folder to work in.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { DebugClient } from "@vscode/debugadapter-testsupport";
import { conatus } from "./support.js";

export class Debugger extends DebugClient {
  // Every event, oldest first.
  events = [];

  // It has launched, and waits for breakpoints. The first file is the program.
  static async launch(context, files, launch = {}, initialize = {}) {
    const client = new Debugger(context, files);
    await client.initializeRequest({ adapterID: "conatus", ...initialize });
    const program = client.path(Object.keys(files)[0]);
    await Promise.all([
      once(client, "initialized"),
      client.launchRequest({ program, cwd: client.folder, ...launch }),
    ]);
    return client;
  }

  constructor(context, files = {}) {
    super(conatus, "dap", "conatus");
    this.defaultTimeout = 60_000;
    this.folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "100% café %41 #")));
    for (const [name, text] of Object.entries(files)) this.write(name, text);
    // DebugClient.start() would keep the process to itself.
    this.adapter = spawn(conatus, ["dap"], {
      env: { ...process.env, XDG_CACHE_HOME: this.path("cache") },
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.exited = once(this.adapter, "exit");
    this.connect(this.adapter.stdout, this.adapter.stdin);
    context.after(async () => {
      this.adapter.stdin.end();
      await this.exited;
      fs.rmSync(this.folder, { recursive: true });
    });
  }

  emit(name, event) {
    if (event?.type === "event") this.events.push(event);
    return super.emit(name, event);
  }

  path(name) {
    return path.join(this.folder, name);
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), text);
  }

  bodiesOf(name) {
    return this.events.filter(({ event }) => event === name).map(({ body }) => body);
  }

  output(category = "stdout") {
    return this.bodiesOf("output").filter((each) => each.category === category)
      .map((each) => each.output).join("");
  }

  // What `conatus run` gives in the same folder.
  undebugged(...words) {
    return spawnSync(conatus, ["run", ...words], { cwd: this.folder, encoding: "utf8" });
  }

  // Each is a line, or a whole breakpoint.
  async breakAt(name, ...all) {
    const breakpoints = all.map((each) => typeof each === "number" ? { line: each } : each);
    const source = { path: this.path(name) };
    return (await this.setBreakpointsRequest({ source, breakpoints })).body.breakpoints;
  }

  // Makes a request, and waits. Gives where the run stops, as "agent:line", or else "terminated".
  async move(command, more = {}) {
    let settle;
    const next = new Promise((resolve) => settle = resolve);
    this.on("stopped", settle).on("terminated", settle);
    try {
      await this.send(command, { threadId: this.stopped?.threadId, ...more });
      const { event, body } = await Promise.race([next, this.exited.then(([status, signal]) =>
        ({ event: `the adapter ended with ${status ?? signal}` }))]);
      if (event !== "stopped") return event;
      this.stopped = body;
    } finally {
      this.off("stopped", settle).off("terminated", settle);
    }
    const { threadId } = this.stopped;
    this.frames = (await this.stackTraceRequest({ threadId })).body.stackFrames;
    const { threads } = (await this.threadsRequest()).body;
    return `${threads.find(({ id }) => id === threadId).name}:${this.frames[0].line}`;
  }

  start() {
    return this.move("configurationDone");
  }

  // Each is a request, and then where it leads.
  async follow(...moves) {
    for (const [command, place] of moves.map((each) => each.split(" ")))
      assert.equal(`${command} ${await this.move(command)}`, `${command} ${place}`);
  }

  async ask(expression, context = "repl", frame = this.frames[0]) {
    return (await this.evaluateRequest({ expression, context, frameId: frame.id })).body.result;
  }

  async children({ variablesReference }, more = {}) {
    return (await this.variablesRequest({ variablesReference, ...more })).body.variables;
  }

  async scope(name, frame = this.frames[0]) {
    const { scopes } = (await this.scopesRequest({ frameId: frame.id })).body;
    return this.children(scopes.find((each) => each.name === name));
  }
}

export function valuesOf(variables) {
  return Object.fromEntries(variables.map(({ name, value }) => [name, value]));
}
