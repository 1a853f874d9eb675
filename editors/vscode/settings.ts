// What the language server and the debugger are both started with.
import { workspace } from "vscode";

export const languageIds = ["agentspeak", "mas2j", "jcm"];

export function readSettings(): { command: string; flags: string[] } {
  const settings = workspace.getConfiguration("conatus");
  const plugins = settings.get<string[]>("plugins", []).map((plugin) => `--plugin=${plugin}`);
  const encoding = settings.get<string>("encoding", "");
  return {
    command: settings.get("path", "conatus"),
    flags: [...plugins, ...(encoding ? [`--encoding=${encoding}`] : [])],
  };
}
