// Finding the server's program.
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { type ExtensionContext, workspace } from "vscode";
import { inVenv, isProgram, onPath, withSuffix } from "./programs";

const PROGRAM = "sysy-lsp";

export interface Place {
  description: string;
  program: string | undefined;
  isSetting?: boolean;
}

/** Each version of the extension has its own, so that an update never talks to an older server. */
export function ownVenv(context: ExtensionContext): string {
  return join(context.globalStorageUri.fsPath, "server", context.extension.packageJSON.version);
}

/** Every place where the server may be, best first. */
export function search(context: ExtensionContext): Place[] {
  return [
    ...(workspace.isTrusted ? trustedPlaces() : []),
    { description: "PATH", program: onPath(PROGRAM)[0] },
    { description: "the extension's storage", program: [inVenv(ownVenv(context), PROGRAM)].find(isProgram) },
  ];
}

function trustedPlaces(): Place[] {
  const folders = (workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
  const venvs = folders.map((folder) => join(folder, ".venv"));
  const places: Place[] = venvs.map((venv) => ({ description: venv, program: [inVenv(venv, PROGRAM)].find(isProgram) }));
  const setting = workspace.getConfiguration("sysy").get<unknown>("server.path");
  if (typeof setting === "string" && setting.trim()) {
    const path = setting.trim().replace(/^~(?=[\\/])/, homedir);
    const candidates = [...folders, homedir()].map((folder) => withSuffix(resolve(folder, path)));
    if (basename(path) === path) candidates.push(...onPath(path));
    const description = `the setting sysy.server.path (${setting})`;
    places.unshift({ description, program: candidates.find(isProgram), isSetting: true });
  }
  return places;
}
