// Finding the server's program.
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { type ExtensionContext, l10n, workspace } from "vscode";
import { inVenv, isProgram, onPath, withSuffix } from "./programs";
import { Storage } from "./storage";

const PROGRAM = "sysy-lsp";

export interface Place {
  description: string;
  program: string | undefined;
  isSetting?: boolean;
}

/** Every place where the server may be, best first. */
export function search(context: ExtensionContext): Place[] {
  return [
    ...(workspace.isTrusted ? trustedPlaces() : []),
    { description: "PATH", program: onPath(PROGRAM)[0] },
    { description: l10n.t("the extension's storage"), program: programIn(new Storage(context).venv) },
  ];
}

/** With `~` expanded, and without the quotes that Windows puts round a copied path. */
export function pathSetting(name: string): string | undefined {
  const setting = workspace.getConfiguration("sysy").get<unknown>(name);
  if (typeof setting !== "string") return undefined;
  return setting.trim().replace(/^"(.*)"$/, "$1").replace(/^~(?=[\\/])/, homedir) || undefined;
}

function programIn(venv: string | undefined): string | undefined {
  return venv && [inVenv(venv, PROGRAM)].find(isProgram);
}

function trustedPlaces(): Place[] {
  const folders = (workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
  const venvs = folders.map((folder) => join(folder, ".venv"));
  const places: Place[] = venvs.map((venv) => ({ description: venv, program: programIn(venv) }));
  const path = pathSetting("server.path");
  if (path) {
    const candidates = [...folders, homedir()].map((folder) => withSuffix(resolve(folder, path)));
    if (basename(path) === path) candidates.push(...onPath(path));
    const description = l10n.t("the setting sysy.server.path ({0})", path);
    places.unshift({ description, program: candidates.find(isProgram), isSetting: true });
  }
  return places;
}
