import * as vscode from "vscode";
import { onDidSwitchDialect } from "../dialect";
import type { Server } from "../server";
import { isSource } from "../source";

const SETTLE_MILLISECONDS = 60;

/** Follows the cursor of the SysY editor that was last active, and tells when answers about it are out of date. */
export class Cursor implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: vscode.Disposable[];
  private last: vscode.TextEditor | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly server: Server) {
    this.subscriptions = [
      this.changed,
      server.onDidStart(() => this.touch()),
      onDidSwitchDialect(() => this.touch()),
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration("sysy.level")) this.touch();
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => this.follow(editor)),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (textEditor === vscode.window.activeTextEditor || textEditor === this.last) this.follow(textEditor);
      }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document === this.last?.document) this.touch();
      }),
      // A reload or a rename brings a new editor, which need not be the active one.
      vscode.window.onDidChangeVisibleTextEditors(() => this.find()),
      // A change of language closes the document and opens it again.
      vscode.workspace.onDidOpenTextDocument(() => this.find()),
      vscode.workspace.onDidCloseTextDocument((document) => {
        if (document === this.last?.document) this.touch();
      }),
    ];
    this.find();
  }

  get editor(): vscode.TextEditor | undefined {
    return this.last && isSysy(this.last) ? this.last : undefined;
  }

  /** Asks the server about the cursor. */
  async ask<T>(editor: vscode.TextEditor, method: string, rest: object = {}): Promise<T | null> {
    const { line, character } = editor.selection.active;
    const textDocument = { uri: this.server.uriOf(editor.document) };
    return this.server.request<T>(method, { textDocument, position: { line, character }, ...rest });
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private find(): void {
    const visible = vscode.window.visibleTextEditors.filter(isSysy);
    if (!this.last || !visible.includes(this.last)) this.follow(visible[0]);
    this.follow(vscode.window.activeTextEditor);
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    if (!editor || !isSysy(editor)) return;
    this.last = editor;
    this.touch();
  }

  private touch(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.changed.fire(), SETTLE_MILLISECONDS);
  }
}

function isSysy({ document }: vscode.TextEditor): boolean {
  return isSource(document) && !document.isClosed;
}
