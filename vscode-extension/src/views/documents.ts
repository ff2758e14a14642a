// The open views, served as read-only documents.
import { Disposable, EventEmitter, type LogOutputChannel, type TextDocument, type Uri, window, workspace } from "vscode";
import { onDidSwitchDialect } from "../dialect";
import type { Server } from "../server";
import { VIEW_SCHEME } from "./address";
import { View } from "./view";

export class ViewDocuments {
  private readonly views = new Map<string, View>();
  private readonly textChanged = new EventEmitter<Uri>();
  private readonly updated = new EventEmitter<void>();
  /** Fires when a view's links or notice may have changed, or its new text has reached the editor. */
  readonly onDidUpdate = this.updated.event;
  private readonly subscriptions: Disposable;
  private shown: View[] = [];

  constructor(
    private readonly server: Server,
    private readonly log: LogOutputChannel,
  ) {
    this.subscriptions = Disposable.from(
      this.textChanged,
      this.updated,
      workspace.registerTextDocumentContentProvider(VIEW_SCHEME, {
        onDidChange: this.textChanged.event,
        provideTextDocumentContent: (uri) => this.at(uri).listing?.result.text ?? "",
      }),
      server.onDidStart(() => this.visible.forEach((view) => void view.refresh())),
      onDidSwitchDialect(() => this.visible.forEach((view) => void view.refresh())),
      workspace.onDidOpenTextDocument((document) => this.follow(document)),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (document.uri.scheme === VIEW_SCHEME) this.updated.fire();
        else if (contentChanges.length) this.follow(document);
      }),
      workspace.onDidCloseTextDocument((document) => {
        // A change of language fires this too, for a document that stays open.
        if (document.isClosed) this.forget(document.uri);
        this.follow(document);
      }),
      // A hidden view costs nothing, and catches up when it is shown.
      window.onDidChangeVisibleTextEditors(() => {
        const before = this.shown;
        this.shown = this.visible;
        for (const view of this.shown) if (!before.includes(view)) void view.refresh();
      }),
    );
  }

  get visible(): View[] {
    return [...this.views.values()].filter((view) => view.editors.length > 0);
  }

  at(uri: Uri): View {
    let view = this.views.get(uri.toString());
    if (!view) {
      view = new View(uri, this.server, this.log, (isNewText) => {
        if (isNewText) this.textChanged.fire(uri);
        this.updated.fire();
      });
      this.views.set(uri.toString(), view);
    }
    return view;
  }

  private follow(document: TextDocument): void {
    const uri = this.server.uriOf(document);
    for (const view of this.visible) if (view.sourceUri === uri) void view.refresh();
  }

  private forget(uri: Uri): void {
    this.views.get(uri.toString())?.dispose();
    this.views.delete(uri.toString());
  }

  dispose(): void {
    this.views.forEach((view) => view.dispose());
    this.subscriptions.dispose();
  }
}
