import { homedir } from "node:os";
import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";
import { reasonOf } from "../launch/message";
import { NO_SERVER, type Server } from "../server";
import type { Cursor } from "./cursor";
import { type GraphKind, KINDS } from "./kinds";
import type { FromWebview, ToWebview } from "./messages";
import { page } from "./page";

interface Graph {
  version: number;
  title: string;
  dot: string | null;
  message: string | null;
  ranges: Record<string, Range>;
  current: string | null;
}

/** A webview that draws one kind of graph for wherever the cursor is. */
export class GraphPanel {
  private shown: { editor: vscode.TextEditor; graph: Graph } | undefined;
  private newest = 0;

  /** `panel` is a new one, or one that VS Code has brought back after a reload. */
  constructor(
    private readonly kind: GraphKind,
    readonly panel: vscode.WebviewPanel,
    extensionUri: vscode.Uri,
    private readonly cursor: Cursor,
    private readonly server: Server,
  ) {
    panel.webview.options = {
      enableScripts: true,
      localResourceRoots: ["dist", "media"].map((folder) => vscode.Uri.joinPath(extensionUri, folder)),
    };
    const subscriptions = vscode.Disposable.from(
      this.panel.webview.onDidReceiveMessage((message: FromWebview) => this.receive(message)),
      this.panel.onDidChangeViewState(() => this.refresh()),
      cursor.onDidChange(() => this.refresh()),
    );
    this.panel.onDidDispose(() => {
      this.newest++;
      subscriptions.dispose();
    });
    this.panel.webview.html = page(this.panel.webview, extensionUri);
  }

  /** The webview answers with the picture, in the colours that it has on screen. */
  save(): void {
    this.post({ type: "save" });
  }

  private post(message: ToWebview): void {
    void this.panel.webview.postMessage(message);
  }

  private async receive(message: FromWebview): Promise<void> {
    if (message.type === "ready") await this.refresh();
    else if (message.type === "jump") await this.jump(message.element);
    else if (message.type === "svg") await this.write(message.text);
    else this.post({ type: "notice", title: message.title, text: vscode.l10n.t("Graphviz could not draw this graph: {0}", message.reason) });
  }

  private async refresh(): Promise<void> {
    if (!this.panel.visible) return;
    const turn = ++this.newest;
    const editor = this.cursor.editor;
    const version = editor?.document.version;
    let failure: string | undefined;
    const fail = (error: unknown) => void (failure = vscode.l10n.t("The server failed to make this graph: {0}", reasonOf(error)));
    const graph = editor && (await this.cursor.ask<Graph>(editor, "sysy/graph", { kind: this.kind }).catch(fail));
    if (turn !== this.newest || version !== editor?.document.version) return;
    const { shown } = this;
    const problem = editor && (this.server.isRunning ? failure : NO_SERVER);
    if (editor && graph) {
      this.show(editor, graph);
    } else if (editor && !problem && shown?.editor.document === editor.document && shown.graph.version === version) {
      // Between two functions, the last graph is still true.
      this.show(editor, { ...shown.graph, current: null });
    } else {
      this.shown = undefined;
      const text = problem ?? vscode.l10n.t("Put the cursor in a SysY function to see its graph.");
      this.post({ type: "notice", title: KINDS[this.kind].name, text });
    }
  }

  private show(editor: vscode.TextEditor, graph: Graph): void {
    const { title, dot, message, ranges, current } = graph;
    const identity = `${editor.document.uri.toString()} ${title}`;
    this.shown = { editor, graph };
    if (dot === null) this.post({ type: "notice", title, text: message ?? "" });
    else this.post({ type: "graph", identity, title, dot, links: Object.keys(ranges), current });
  }

  private async jump(element: string): Promise<void> {
    const range = this.shown?.graph.ranges[element];
    if (!this.shown || !range) return;
    const { document, viewColumn } = this.shown.editor;
    const { start, end } = range;
    const editor = await vscode.window.showTextDocument(document, { viewColumn });
    editor.selection = new vscode.Selection(end.line, end.character, start.line, start.character);
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }

  private async write(svg: string | null): Promise<void> {
    if (svg === null || !this.shown) {
      void vscode.window.showInformationMessage(vscode.l10n.t("There is no graph to save."));
      return;
    }
    const { editor, graph } = this.shown;
    const folder = editor.document.isUntitled
      ? (vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file(homedir()))
      : vscode.Uri.joinPath(editor.document.uri, "..");
    const defaultUri = vscode.Uri.joinPath(folder, `${graph.title.toLowerCase().replace(/[^\p{L}\p{N}_]+/gu, "-")}.svg`);
    const target = await vscode.window.showSaveDialog({ defaultUri, filters: { [vscode.l10n.t("SVG image")]: ["svg"] } });
    if (!target) return;
    try {
      await vscode.workspace.fs.writeFile(target, Buffer.from(svg));
    } catch (error) {
      // In a modal message, a file's name cannot become a link.
      const detail = error instanceof Error ? error.message : String(error);
      void vscode.window.showErrorMessage(vscode.l10n.t("The graph could not be saved."), { modal: true, detail });
    }
  }
}
