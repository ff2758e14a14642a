// Completes a launch configuration, so that F5 needs no launch.json.
import { isAbsolute, join } from "node:path";
import { type DebugConfiguration, type DebugConfigurationProvider, l10n, Uri, window, workspace, type WorkspaceFolder } from "vscode";
import { chosenDialect } from "../dialect";
import { inputOf } from "../run/files";
import { fileName, isSource } from "../source";
import { parseViewUri, VIEW_SCHEME } from "../views/address";
import type { Level } from "../views/level";

export const DEBUG_TYPE = "sysy";
const READABLE: Level = "g";

export const isAssembly = (path: string) => /\.(s|asm)$/i.test(path);

export function launchOf(program: Uri, settings: object = {}): DebugConfiguration {
  return { type: DEBUG_TYPE, request: "launch", name: fileName(program), program: program.fsPath, ...settings };
}

/** Debugs `target`, which a lens or a menu passes, or else the open file. A view stands for its source, at its level. */
export function launchOfEditor(target?: unknown): DebugConfiguration | undefined {
  const shown = target instanceof Uri ? target : window.activeTextEditor?.document.uri;
  const view = shown?.scheme === VIEW_SCHEME ? parseViewUri(shown) : undefined;
  const uri = view ? Uri.parse(view.source) : shown;
  const document = workspace.textDocuments.find((open) => open.uri.toString() === uri?.toString());
  if (document?.uri.scheme === "file" && (isSource(document) || isAssembly(document.fileName))) {
    return launchOf(document.uri, view && { level: view.level });
  }
  void window.showInformationMessage(
    document?.isUntitled ? l10n.t("Save the file first. The debugger reads it from the disk.") : l10n.t("Open a SysY file or a .s file first."),
  );
  return undefined;
}

export const configurations: DebugConfigurationProvider = {
  resolveDebugConfiguration: (_, given) => (given.type ? { program: "${file}", ...given } : launchOfEditor()),

  resolveDebugConfigurationWithSubstitutedVariables(folder, given) {
    const program = absolute(given.program, folder);
    // An empty name asks for typed input.
    const input = (given.input && absolute(given.input, folder)) ?? inputOf(program);
    const defaults = isAssembly(program)
      ? { target: usersTarget(program) }
      : { level: READABLE, dialect: chosenDialect(Uri.file(program)) };
    // The program's output and typed input are in the Debug Console.
    return { ...defaults, internalConsoleOptions: "openOnSessionStart", ...given, program, input };
  },
};

function absolute(path: string, folder: WorkspaceFolder | undefined): string {
  return folder && !isAbsolute(path) ? join(folder.uri.fsPath, path) : path;
}

/** An assembly file is taken to be for the machine that the user's compiler writes for. */
function usersTarget(program: string): string {
  return workspace.getConfiguration("sysy.test", Uri.file(program)).get("target") === "rv32" ? "rv32" : "rv64";
}
