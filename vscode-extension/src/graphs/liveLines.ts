import * as vscode from "vscode";
import type { Cursor } from "./cursor";

interface LiveLines {
  version: number;
  lines: number[];
}

/** Marks in the gutter the lines on which the variable at the cursor is live. */
export function markLiveLines(extensionUri: vscode.Uri, cursor: Cursor): vscode.Disposable {
  const mark = vscode.window.createTextEditorDecorationType({
    gutterIconPath: vscode.Uri.joinPath(extensionUri, "media", "graph-live.svg"),
    gutterIconSize: "100% 100%",
  });
  let newest = 0;

  async function refresh(): Promise<void> {
    const turn = ++newest;
    const editor = cursor.editor;
    // A failure counts as no answer, since the next move asks again.
    const answer = editor && (await cursor.ask<LiveLines>(editor, "sysy/liveLines").catch(() => null));
    if (turn !== newest) return;
    for (const each of vscode.window.visibleTextEditors) {
      const lines = each === editor && answer?.version === each.document.version ? answer.lines : [];
      each.setDecorations(
        mark,
        lines.map((line) => new vscode.Range(line, 0, line, 0)),
      );
    }
  }

  return vscode.Disposable.from(mark, cursor.onDidChange(refresh));
}
