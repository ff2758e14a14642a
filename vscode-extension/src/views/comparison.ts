// "Compare with Saved": a diff of the assembly, which follows the edits while it is open.
import { commands, Disposable, EventEmitter, l10n, languages, type LogOutputChannel, ProgressLocation } from "vscode";
import { type TextDocument, Uri, ViewColumn, window, workspace } from "vscode";
import { NO_SERVER, type Server } from "../server";
import { columnBeside, fileName } from "../source";
import type { Level } from "./level";
import type { SavedTexts } from "./saved";

const SCHEME = "sysy-compare";
const SIDES = ["before", "after"] as const;
type Side = (typeof SIDES)[number];

interface Diff {
  source: TextDocument;
  level: Level;
  texts: Record<Side, string>;
  /** How many requests have been sent. Only the newest one's answer is shown. */
  requests: number;
}

const sideUri = (key: string, side: Side) => Uri.from({ scheme: SCHEME, path: `/${side}`, query: key });

export class Comparison {
  private readonly diffs = new Map<string, Diff>();
  private readonly changed = new EventEmitter<Uri>();
  private readonly subscriptions: Disposable;

  constructor(
    private readonly server: Server,
    private readonly saved: SavedTexts,
    private readonly log: LogOutputChannel,
  ) {
    this.subscriptions = Disposable.from(
      this.changed,
      workspace.registerTextDocumentContentProvider(SCHEME, {
        onDidChange: this.changed.event,
        provideTextDocumentContent: ({ path, query }) => this.diffs.get(query)?.texts[path.slice(1) as Side] ?? "",
      }),
      workspace.onDidChangeTextDocument(({ document }) => this.follow(document)),
      workspace.onDidCloseTextDocument(({ isClosed, uri }) => isClosed && uri.scheme === SCHEME && this.diffs.delete(uri.query)),
    );
  }

  async show(source: TextDocument, level: Level): Promise<void> {
    const key = `${level} ${source.uri}`;
    const diff = { source, level, texts: { before: "", after: "" }, requests: 0 };
    this.diffs.set(key, diff);
    const problem = await window.withProgress({ location: ProgressLocation.Window, title: l10n.t("Compiling") }, () => this.update(key, diff));
    if (problem) {
      this.diffs.delete(key);
      void window.showInformationMessage(problem);
      return;
    }
    for (const side of SIDES) await languages.setTextDocumentLanguage(await workspace.openTextDocument(sideUri(key, side)), "sysy-asm");
    const editor = window.visibleTextEditors.find(({ document }) => document === source);
    const options = { viewColumn: editor ? columnBeside(editor) : ViewColumn.Active, preserveFocus: true };
    const title = l10n.t("{0} at -O{1}: saved ↔ edited", fileName(source.uri), level);
    await commands.executeCommand("vscode.diff", sideUri(key, "before"), sideUri(key, "after"), title, options);
  }

  /** A save fires a change too. While the source has errors, the diff stays as it was. */
  private follow(document: TextDocument): void {
    for (const [key, diff] of this.diffs) if (diff.source === document) void this.update(key, diff);
  }

  /** Returns why there is nothing to compare, if there is not. */
  private async update(key: string, diff: Diff): Promise<string | undefined> {
    const { source, level } = diff;
    const [request, version] = [++diff.requests, source.version];
    if (!(await this.saved.send(source))) return this.server.isRunning ? l10n.t("This source has no saved file to compare with.") : NO_SERVER;
    try {
      const params = { textDocument: { uri: this.server.uriOf(source) }, level };
      const result = await this.server.request<Diff["texts"] & { version: number }>("sysy/compare", params);
      if (!result || result.version < version) return l10n.t("To be compared, both the saved text and the edited one must have no errors.");
      if (request !== diff.requests) return undefined;
      diff.texts = result;
      for (const side of SIDES) this.changed.fire(sideUri(key, side));
      return undefined;
    } catch (error) {
      this.log.error(`sysy/compare failed: ${error}`);
      return l10n.t("The server failed; see the SysY output.");
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
