// What the language server and the debugger are both started with.
import { resolve } from "node:path";
import { workspace } from "vscode";

export const languageIds = ["agentspeak", "mas2j", "jcm"];

export function readSettings(): { command: string; flags: string[] } {
  const settings = workspace.getConfiguration("conatus");
  const folder = workspace.workspaceFolders?.[0]?.uri.fsPath ?? ".";
  // VS Code leaves this variable in a setting. The path is absolute, as a run may have another cwd.
  const located = (path: string): string =>
    resolve(folder, path.replace("${workspaceFolder}", "."));
  const command = settings.get("path", "conatus");
  const plugins = settings.get<string[]>("plugins", []).map((each) => `--plugin=${located(each)}`);
  const encoding = settings.get<string>("encoding", "");
  return {
    command: /[/\\]/.test(command) ? located(command) : command,
    flags: [...plugins, ...(encoding ? [`--encoding=${encoding}`] : [])],
  };
}
