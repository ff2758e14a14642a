// The editor asks for signature help when `(` is typed, but not when a completion inserts one.
import { type CompletionItem, CompletionItemKind, type CompletionList, l10n, SnippetString } from "vscode";

/** Makes each call that leaves the cursor between its parentheses ask for it. The command is VS Code's own. */
export function askForSignatureHelp(found: CompletionItem[] | CompletionList): void {
  for (const item of Array.isArray(found) ? found : found.items) {
    const { kind, insertText } = item;
    if (kind === CompletionItemKind.Function && insertText instanceof SnippetString && insertText.value.endsWith("($0)")) {
      item.command = { command: "editor.action.triggerParameterHints", title: l10n.t("Show the signature") };
    }
  }
}
