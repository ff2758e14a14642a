// The SysY source that a command is about.
import { l10n, type TextDocument, type TextEditor, Uri, ViewColumn, window } from "vscode";

/** Other schemes, such as Git's old revisions, would put their errors among the user's own. */
export const SOURCE_SCHEMES = ["file", "untitled"];

export function isSource(document: TextDocument): boolean {
  return document.languageId === "sysy" && SOURCE_SCHEMES.includes(document.uri.scheme);
}

/** The editor of `target`, which a menu passes, else the active or a visible source. Says so if there is none. */
export function sourceEditor(target?: unknown): TextEditor | undefined {
  const editors = [window.activeTextEditor ?? [], window.visibleTextEditors].flat().filter((e) => isSource(e.document));
  const named = target instanceof Uri && editors.find((e) => e.document.uri.toString() === target.toString());
  const editor = named || editors[0];
  if (!editor) void window.showInformationMessage(l10n.t("Open a SysY file first."));
  return editor;
}

export function fileName(uri: Uri): string {
  return uri.path.slice(uri.path.lastIndexOf("/") + 1);
}

export function columnBeside(editor: TextEditor): ViewColumn {
  return editor.viewColumn ? editor.viewColumn + 1 : ViewColumn.Beside;
}
