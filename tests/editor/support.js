// An editor, made of the client library that VS Code uses, and a folder for it to work in.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import protocol from "vscode-languageserver-protocol/node.js";

export const conatus = process.env.CONATUS;

// Where `needle` is in `text`. A JavaScript string counts in UTF-16, as the protocol does.
export function rangeOf(text, needle, { after = "" } = {}) {
  const start = text.indexOf(after + needle);
  if (start < 0) throw new Error(`there is no ${after}${needle} in the text`);
  const positionOf = (offset) => {
    const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
    return { line: lines.length - 1, character: lines.at(-1).length };
  };
  return {
    start: positionOf(start + after.length),
    end: positionOf(start + after.length + needle.length),
  };
}

const markup = ["markdown", "plaintext"];
const usualCapabilities = {
  textDocument: {
    completion: { completionItem: { documentationFormat: markup } },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true, symbolKind: { valueSet: [] } },
    hover: { contentFormat: markup },
    publishDiagnostics: { relatedInformation: true, versionSupport: true },
  },
};

export class Editor {
  // The parameters of the server's own requests.
  requests = [];
  // Every list of diagnostics that has come, oldest first.
  published = [];
  #arrivals = new EventEmitter().setMaxListeners(0);
  #version = 0;

  // `files` are written to the folder, whose name needs escaping in a URI.
  static async start(context, files = {}, flags = [], capabilities = usualCapabilities) {
    const editor = new Editor(context, flags);
    for (const [name, text] of Object.entries(files)) editor.write(name, text);
    editor.greeting = await editor.connection.sendRequest(protocol.InitializeRequest.type, {
      processId: process.pid, rootUri: editor.uri(""), capabilities,
    });
    await editor.connection.sendNotification(protocol.InitializedNotification.type, {});
    return editor;
  }

  constructor(context, flags = []) {
    this.folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "100% café %41 #")));
    this.server = spawn(conatus, ["lsp", ...flags], {
      env: { ...process.env, XDG_CACHE_HOME: path.join(this.folder, "cache") },
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.exited = once(this.server, "exit");
    this.connection = protocol.createProtocolConnection(this.server.stdout, this.server.stdin);
    this.connection.onNotification(protocol.PublishDiagnosticsNotification.type, (list) => {
      this.published.push(list);
      this.#arrivals.emit("list");
    });
    this.connection.onRequest(protocol.RegistrationRequest.type, (parameters) => {
      this.requests.push(parameters);
    });
    this.connection.onClose(() => this.connection.dispose());
    this.connection.listen();
    context.after(async () => {
      this.server.stdin.end();
      await this.exited;
      fs.rmSync(this.folder, { recursive: true });
    });
  }

  uri(name) {
    return name.includes(":") ? name : pathToFileURL(path.join(this.folder, name)).href;
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(path.join(this.folder, name)), { recursive: true });
    fs.writeFileSync(path.join(this.folder, name), text);
  }

  // These two give the diagnostics of the new text.
  open(name, text = fs.readFileSync(path.join(this.folder, name), "utf8")) {
    const textDocument = { uri: this.uri(name), languageId: "", version: ++this.#version, text };
    return this.#diagnose(protocol.DidOpenTextDocumentNotification.type, { textDocument });
  }

  change(name, text) {
    return this.#diagnose(protocol.DidChangeTextDocumentNotification.type, {
      textDocument: { uri: this.uri(name), version: ++this.#version }, contentChanges: [{ text }],
    });
  }

  close(name) {
    return this.connection.sendNotification(protocol.DidCloseTextDocumentNotification.type,
      { textDocument: { uri: this.uri(name) } });
  }

  // `position` may be left out.
  ask(method, name, position, more = {}) {
    return this.connection.sendRequest(`textDocument/${method}`,
      { textDocument: { uri: this.uri(name) }, position, ...more });
  }

  // The next diagnostics to come for a file.
  next(name) {
    const known = this.published.length;
    return this.#find((list, index) => index >= known && list.uri === this.uri(name));
  }

  // Bytes that no client library would send. They go after all that it has been given.
  async sendRaw(bytes) {
    await this.connection.sendNotification("$/nothing");
    this.server.stdin.write(bytes);
  }

  async #diagnose(type, parameters) {
    const known = this.published.length;
    await this.connection.sendNotification(type, parameters);
    const { uri, version } = parameters.textDocument;
    return this.#find((list, index) =>
      list.uri === uri && ("version" in list ? list.version >= version : index >= known));
  }

  async #find(isWanted) {
    while (!this.published.some(isWanted)) await once(this.#arrivals, "list");
    return this.published.find(isWanted).diagnostics;
  }
}
