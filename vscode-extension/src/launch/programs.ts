// Where programs lie on each platform.
import { accessSync, constants, lstatSync, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

export const IS_WINDOWS = process.platform === "win32";

export function withSuffix(name: string): string {
  return IS_WINDOWS && !/\.exe$/i.test(name) ? `${name}.exe` : name;
}

export function isProgram(path: string): boolean {
  try {
    // The Microsoft Store's Python is a kind of link that cannot be followed.
    if (IS_WINDOWS) return !lstatSync(path).isDirectory();
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function inVenv(venv: string, name: string): string {
  return join(venv, IS_WINDOWS ? "Scripts" : "bin", withSuffix(name));
}

/** Relative entries of PATH are left out, as they could name a folder that is not trusted. */
export function onPath(name: string): string[] {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, "$1"))
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, withSuffix(name)))
    .filter(isProgram);
}
