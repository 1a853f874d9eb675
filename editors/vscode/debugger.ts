// Runs `conatus dap`, and gives it a program when there is no launch.json.
import { dirname } from "node:path";
import {
  debug, DebugAdapterExecutable, type DebugConfiguration, type Disposable, EvaluatableExpression,
  languages, type Position, Range, type TextDocument, window, workspace, type WorkspaceFolder,
} from "vscode";
import { hoveredIn } from "./hovered";
import { languageIds, readSettings } from "./settings";

// F5 with no launch.json gives an empty one. Undefined ends the launch without a word.
function complete(
  folder: WorkspaceFolder | undefined, given: Partial<DebugConfiguration>,
): DebugConfiguration | undefined {
  const configuration: DebugConfiguration =
    { type: "conatus", request: "launch", name: "conatus", ...given };
  const document = window.activeTextEditor?.document;
  const isOurs = document?.uri.scheme === "file" && languageIds.includes(document.languageId);
  if (configuration.program === undefined && configuration.args === undefined) {
    if (!isOurs) {
      void window.showErrorMessage("Open a saved .asl, .mas2j or .jcm file to debug it.");
      return undefined;
    }
    configuration.program = document.uri.fsPath;
  }
  configuration.cwd ??= folder?.uri.fsPath ?? (isOurs ? dirname(document.uri.fsPath) : undefined);
  const args: unknown = configuration.args ?? [];
  if (!Array.isArray(args)) return configuration; // The adapter says what is wrong.
  const own = args.map(String);
  // A run refuses a second --encoding, so the configuration's own replaces the setting.
  const hasEncoding = own.some((word) => word.startsWith("--encoding"));
  const added = readSettings().flags.filter(
    (flag) => !own.includes(flag) && !(hasEncoding && flag.startsWith("--encoding")));
  configuration.args = [...added, ...own];
  return configuration;
}

function expressionAt(document: TextDocument, at: Position): EvaluatableExpression | undefined {
  const found = hoveredIn(document.lineAt(at.line).text, at.character);
  return found && new EvaluatableExpression(new Range(at.line, found.start, at.line, found.end));
}

export function registerDebugger(): Disposable[] {
  return [
    debug.registerDebugConfigurationProvider("conatus", { resolveDebugConfiguration: complete }),
    debug.registerDebugAdapterDescriptorFactory("conatus", {
      createDebugAdapterDescriptor: (session) => new DebugAdapterExecutable(
        readSettings().command, ["dap"],
        { cwd: (session.workspaceFolder ?? workspace.workspaceFolders?.[0])?.uri.fsPath }),
    }),
    languages.registerEvaluatableExpressionProvider("agentspeak",
      { provideEvaluatableExpression: expressionAt }),
  ];
}
