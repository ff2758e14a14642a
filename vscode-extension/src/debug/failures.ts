// Debugs the assembly that the user's compiler wrote for a test.
import { existsSync } from "node:fs";
import { debug, l10n, Uri, type WorkspaceFolder } from "vscode";
import type { TestCommand } from "../testing/command";
import { isAssembly, launchOf } from "./configuration";

/** Judges the test again, with its files kept in `storage`. They stay there, since an editor shows the assembly. */
export async function debugAssemblyOf(
  file: string,
  command: TestCommand,
  flags: string[],
  folder: WorkspaceFolder,
  storage: Uri,
): Promise<void> {
  const [test] = await command.judge([file], [...flags, "--check-abi", `--keep=${Uri.joinPath(storage, "kept").fsPath}`]);
  if (!test) return;
  if (!test.assembly || !isAssembly(test.assembly)) throw new Error(l10n.t("Your compiler left no assembly to debug. {0}", test.message));
  const input = [test.assembly.replace(/\.s$/, ".input")].find(existsSync);
  // A broken rule or a crash stops the run by itself. Any other run would be over before it was seen.
  const settings = { input, checkAbi: true, stopOnEntry: test.assembly_line === null };
  await debug.startDebugging(folder, launchOf(Uri.file(test.assembly), settings));
}
