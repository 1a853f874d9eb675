// Runs `conatus lsp` and `conatus dap`, which do all the work.
import { type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { registerDebugger } from "./debugger";
import { languageIds, readSettings } from "./settings";

let client: LanguageClient | undefined;
// Starts and stops take turns, however quickly the settings change.
let turn = Promise.resolve();

async function stop(): Promise<void> {
  if (client?.isRunning()) await client.dispose();
  client = undefined;
}

async function restart(): Promise<void> {
  const { command, flags } = readSettings();
  const args = ["lsp", ...flags];
  try {
    await stop();
    client = new LanguageClient("conatus", "conatus", { command, args }, {
      documentSelector: languageIds.flatMap(
        (language) => ["file", "untitled"].map((scheme) => ({ language, scheme }))),
    });
    await client.start();
  } catch {
    void window.showErrorMessage(
      `Cannot run "${command} lsp". Put conatus on the PATH, or set conatus.path.`);
  }
}

export function activate(context: ExtensionContext): void {
  turn = restart();
  context.subscriptions.push(...registerDebugger());
  context.subscriptions.push(workspace.onDidChangeConfiguration((change) => {
    if (change.affectsConfiguration("conatus")) turn = turn.then(restart);
  }));
}

export function deactivate(): Promise<void> {
  return turn.then(stop);
}
