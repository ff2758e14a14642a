// The files that a run reads from the disk: the program and its input.
import { existsSync } from "node:fs";
import { join, parse } from "node:path";
import { l10n, type Uri, window, workspace } from "vscode";
import { isSafeToSave } from "../encoding";
import { plain } from "../launch/message";
import { fileName } from "../source";

/** The input beside the program, if there is one: `NAME.in`, or `input1.txt` for Beihang's `testfile1.txt`. */
export function inputOf(program: string): string | undefined {
  const { dir, base, name } = parse(program);
  const number = /^testfile(\d*)\.txt$/.exec(base)?.[1];
  const names = number === undefined ? [`${name.replace(/\.sysu$/, "")}.in`, `${name}.in`] : [`input${number}.txt`, `in${number}.txt`];
  return names.map((each) => join(dir, each)).find(existsSync);
}

/** Saves a file's edits, if it has any. Says so if that fails. */
export async function saved(uri: Uri): Promise<boolean> {
  const document = workspace.textDocuments.find((open) => open.uri.toString() === uri.toString());
  if (!document?.isDirty || document.isUntitled) return true;
  if (!(await isSafeToSave(document))) return false;
  if (await document.save()) return true;
  void window.showErrorMessage(plain(l10n.t("Nothing was run, because {0} could not be saved.", fileName(uri))));
  return false;
}
