// Marks in the gutter the lines where the variable at the cursor is live.
import { CancellationTokenSource, Disposable, Range, type TextEditor, Uri, window, workspace } from "vscode";
import type { Server } from "./server";
import { isSource } from "./source";

const DELAY_MS = 120;

function bar(colour: string): { gutterIconPath: Uri } {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect x="9" width="3" height="16" fill="${colour}"/></svg>`;
  return { gutterIconPath: Uri.parse(`data:image/svg+xml;base64,${btoa(svg)}`) };
}

export class LiveLines {
  private readonly mark = window.createTextEditorDecorationType({
    gutterIconSize: "contain",
    light: bar("#1a7f64"),
    dark: bar("#4ec9b0"),
  });
  private readonly subscriptions: Disposable;
  private marked: TextEditor | undefined;
  private timer: NodeJS.Timeout | undefined;
  private pending: CancellationTokenSource | undefined;

  constructor(private readonly server: Server) {
    this.subscriptions = Disposable.from(
      this.mark,
      server.onDidStart(() => this.schedule()),
      window.onDidChangeActiveTextEditor(() => this.schedule()),
      window.onDidChangeTextEditorSelection(({ textEditor }) => isSource(textEditor.document) && this.schedule()),
      workspace.onDidChangeTextDocument(({ document }) => isSource(document) && this.schedule()),
    );
  }

  private schedule(): void {
    clearTimeout(this.timer);
    this.pending?.cancel();
    this.timer = setTimeout(() => void this.update(), DELAY_MS);
  }

  private async update(): Promise<void> {
    const editor = window.activeTextEditor;
    const { token } = (this.pending = new CancellationTokenSource());
    let lines: number[] = [];
    if (editor && isSource(editor.document)) {
      const { line, character } = editor.selection.active;
      const params = { textDocument: { uri: this.server.uriOf(editor.document) }, position: { line, character } };
      const live = await this.server
        .request<{ version: number; lines: number[] }>("sysy/liveLines", params, token)
        .catch(() => null); // nobody asked, so a failure only leaves the gutter empty
      if (token.isCancellationRequested) return;
      if (live?.version === editor.document.version) lines = live.lines;
    }
    if (this.marked !== editor && this.marked && window.visibleTextEditors.includes(this.marked)) {
      this.marked.setDecorations(this.mark, []);
    }
    this.marked = editor;
    editor?.setDecorations(this.mark, lines.map((line) => new Range(line, 0, line, 0)));
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }
}
