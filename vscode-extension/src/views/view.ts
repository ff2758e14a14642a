// One stage of one source, kept up with its edits.
import { CancellationTokenSource, l10n, type LogOutputChannel, type TextDocument, type Uri, window, workspace } from "vscode";
import type { Server } from "../server";
import { isSource } from "../source";
import { parseViewUri } from "./address";
import type { Level } from "./level";
import { Listing, type ViewResult } from "./listing";

/** Lets the edit reach the server, and its diagnostics come back, before the request. */
const PAUSE_MS = 50;

export class View {
  readonly sourceUri: string;
  readonly stage: string;
  readonly level: Level;
  private readonly lifetime = new CancellationTokenSource();
  private refreshing: Promise<void> | undefined;
  private isDue = false;
  listing: Listing | undefined;
  /** Why the text is not that of the source as it stands. */
  notice: string | undefined;

  constructor(
    readonly uri: Uri,
    private readonly server: Server,
    private readonly log: LogOutputChannel,
    private readonly onChange: (isNewText: boolean) => void,
  ) {
    ({ source: this.sourceUri, stage: this.stage, level: this.level } = parseViewUri(uri));
  }

  get source(): TextDocument | undefined {
    return workspace.textDocuments.find((d) => !d.isClosed && isSource(d) && this.server.uriOf(d) === this.sourceUri);
  }

  get editors() {
    return window.visibleTextEditors.filter((editor) => editor.document.uri.toString() === this.uri.toString());
  }

  /** The listing, unless it is stale and its line numbers may mislead. */
  get links(): Listing | undefined {
    return this.notice ? undefined : this.listing;
  }

  /** False between an edit and its answer. */
  get isCurrent(): boolean {
    return this.links !== undefined && this.links.result.version === this.source?.version;
  }

  /** One request is out at a time, and all the edits made meanwhile share the next. */
  refresh(): Promise<void> {
    this.isDue = true;
    return (this.refreshing ??= this.catchUp());
  }

  private async catchUp(): Promise<void> {
    try {
      while (this.isDue && !this.lifetime.token.isCancellationRequested) {
        await new Promise((resume) => setTimeout(resume, PAUSE_MS));
        this.isDue = false;
        const text = this.listing?.result.text;
        const problem = await this.fetch();
        this.notice = problem && (this.listing ? l10n.t("Stale: {0}", problem) : l10n.t("Nothing to show yet: {0}", problem));
        this.onChange(this.listing?.result.text !== text);
      }
    } finally {
      this.refreshing = undefined;
    }
  }

  /** Takes the newest listing, and says what keeps it from being the source's. */
  private async fetch(): Promise<string | undefined> {
    const version = this.source?.version;
    if (version === undefined) return l10n.t("the source is closed");
    const params = { textDocument: { uri: this.sourceUri }, stage: this.stage, level: this.level };
    try {
      const result = await this.server.request<ViewResult>("sysy/view", params, this.lifetime.token);
      if (!result) return this.server.isRunning ? l10n.t("the source has errors") : l10n.t("the server is not running");
      this.listing = new Listing(result);
      return result.version < version ? l10n.t("the source has errors") : undefined;
    } catch (error) {
      this.log.error(`sysy/view failed: ${error}`);
      return l10n.t("the server failed; see the SysY output");
    }
  }

  dispose(): void {
    this.lifetime.cancel();
  }
}
