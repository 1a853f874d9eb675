// Runs `conatus lsp` and `conatus dap`, which do all the work.
import { type ExtensionContext, type FileSystemWatcher, window, workspace } from "vscode";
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

async function restart(sources: FileSystemWatcher): Promise<void> {
  const { command, flags } = readSettings();
  const args = ["lsp", ...flags];
  try {
    await stop();
    client = new LanguageClient("conatus", "conatus", { command, args }, {
      documentSelector: languageIds.flatMap(
        (language) => ["file", "untitled"].map((scheme) => ({ language, scheme }))),
      synchronize: { fileEvents: sources },
    });
    await client.start();
  } catch {
    void window.showErrorMessage(
      `Cannot run "${command} lsp". Put conatus on the PATH, or set conatus.path.`);
  }
}

export function activate(context: ExtensionContext): void {
  const sources = workspace.createFileSystemWatcher("**/*.{asl,mas2j,jcm,toml}");
  turn = restart(sources);
  context.subscriptions.push(...registerDebugger());
  context.subscriptions.push(sources, workspace.onDidChangeConfiguration((change) => {
    if (change.affectsConfiguration("conatus")) turn = turn.then(() => restart(sources));
  }));
}

export function deactivate(): Promise<void> {
  return turn.then(stop);
}
