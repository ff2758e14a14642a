// VS Code shows U+FFFD for bytes that it cannot decode, and a save would write that in place of the user's text.
import { commands, Disposable, l10n, type TextDocument, window, workspace } from "vscode";
import { plain, reasonOf } from "./launch/message";
import { fileName, isSource } from "./source";

const REPLACEMENT = "\ufffd";
const REOPEN = l10n.t("Reopen as GB18030");

/** Warns as soon as a misread source opens, because an extension cannot stop the user's own save. */
export function warnOfMisreadSources(): Disposable {
  const warnedOf = new WeakMap<TextDocument, string>();
  async function check(document: TextDocument): Promise<void> {
    // A `.c` file may be a course's SysY. It may also be a library's C, so its warning does not block the window.
    const modal = isSource(document);
    const { encoding } = document;
    if (!(modal || document.languageId === "c") || (await originOfReplacements(document)) !== "misreading") return;
    // The document may have been reopened while its file was read.
    if (document.encoding !== encoding || warnedOf.get(document) === encoding) return;
    warnedOf.set(document, encoding);
    if (await window.showWarningMessage(plain(warning(document)), { modal }, REOPEN)) await reopen(document);
  }
  workspace.textDocuments.forEach((document) => void check(document));
  return Disposable.from(
    workspace.onDidOpenTextDocument(check),
    // A change that leaves the document clean means that the file was read again.
    workspace.onDidChangeTextDocument(({ document }) => document.isDirty || check(document)),
  );
}

/** Every save by this extension asks here first. If saving would lose text, the user is told, and the answer is no. */
export async function isSafeToSave(document: TextDocument): Promise<boolean> {
  const origin = await originOfReplacements(document);
  if (origin === undefined || origin === "file") return true;
  const pasted = l10n.t("{0} holds {1}, which its file does not. If you mean to keep that, save it yourself.", fileName(document.uri), REPLACEMENT);
  const detail = l10n.t("{0} If you reopen it, your unsaved version is kept in a new tab.", origin === "edit" ? pasted : warning(document));
  if (await window.showWarningMessage(l10n.t("The file was not saved."), { modal: true, detail }, REOPEN)) await reopen(document);
  return false;
}

function warning({ uri, encoding }: TextDocument): string {
  return l10n.t("{0} was read as {1}, which does not fit it. Saving it would destroy the text shown as {2}.", fileName(uri), encoding, REPLACEMENT);
}

/** Where the document's U+FFFD came from, if it holds any. */
async function originOfReplacements(document: TextDocument): Promise<"file" | "edit" | "misreading" | undefined> {
  const { uri, encoding } = document;
  if (document.isUntitled || !document.getText().includes(REPLACEMENT)) return undefined;
  // A file that has been deleted has no text to lose.
  const bytes = await workspace.fs.readFile(uri).then((read) => Buffer.from(read), () => undefined);
  if (!bytes) return undefined;
  const text = await workspace.decode(bytes, { encoding });
  if (!text.includes(REPLACEMENT)) return "edit";
  // Bytes that were decoded without loss come back the same when they are encoded again.
  return bytes.equals(await workspace.encode(text, { encoding })) ? "file" : "misreading";
}

async function reopen(document: TextDocument): Promise<void> {
  try {
    // VS Code reopens only a document without edits, so they move to a new tab first.
    if (document.isDirty) {
      const viewColumn = window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn;
      const copy = await workspace.openTextDocument({ content: document.getText(), language: document.languageId });
      await window.showTextDocument(copy, { viewColumn, preview: false });
      await window.showTextDocument(document, { viewColumn, preview: false });
      await commands.executeCommand("workbench.action.files.revert");
    }
    await workspace.openTextDocument(document.uri, { encoding: "gb18030" });
  } catch (error) {
    void window.showErrorMessage(plain(l10n.t("{0} could not be reopened: {1}", fileName(document.uri), reasonOf(error))));
  }
}
