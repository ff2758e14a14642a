// Each source's profile, for as long as its text is the one that ran.
import { Disposable, EventEmitter, type TextDocument, workspace } from "vscode";

type LineCounts = { line: number; count: number }[];

/** What `--profile --output-format json` writes. Its lines are one-based, and the hottest come first. */
export interface Report {
  total: number;
  functions: { name: string; count: number }[];
  lines: LineCounts;
  assembly: LineCounts;
}

/** The instructions executed on each zero-based line of one text. */
export class Heat {
  readonly counts: Map<number, number>;
  readonly hottest: number;

  constructor(
    lines: LineCounts,
    readonly total: number,
  ) {
    this.counts = new Map(lines.map(({ line, count }) => [line - 1, count]));
    this.hottest = lines.reduce((most, { count }) => Math.max(most, count), 0);
  }

  /** Those of `lines` that ran most often. There are none if none of them ran. */
  hottestOf(lines: number[]): number[] {
    const most = lines.reduce((count, line) => Math.max(count, this.counts.get(line) ?? 0), 0);
    return lines.filter((line) => this.counts.get(line) === most);
  }
}

export function describeCount(count: number, total: number): string {
  return `${count.toLocaleString("en")} (${((100 * count) / total).toFixed(1)}%)`;
}

export class Profiles {
  private readonly profiles = new Map<TextDocument, { source: Heat; assembly: Heat }>();
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions = Disposable.from(
    this.changed,
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => contentChanges.length && this.drop(document)),
    workspace.onDidCloseTextDocument((document) => this.drop(document)),
  );

  of(document: TextDocument | undefined) {
    return document && this.profiles.get(document);
  }

  /** Does nothing if the text has changed since `version`, which ran. */
  keep(document: TextDocument, version: number, { total, lines, assembly }: Report): void {
    if (document.isClosed || document.version !== version) return;
    this.profiles.set(document, { source: new Heat(lines, total), assembly: new Heat(assembly, total) });
    this.changed.fire();
  }

  drop(document: TextDocument): void {
    if (this.profiles.delete(document)) this.changed.fire();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
