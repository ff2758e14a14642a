// Marks the line where a run went wrong, for as long as the text is the one that ran.
import { commands, Diagnostic, DiagnosticRelatedInformation, Disposable, l10n, languages, Location, Range } from "vscode";
import { type TextDocument, type ViewColumn, window, workspace } from "vscode";

/** What `--fault-report` writes. Its lines are one-based, and the innermost frame comes first. */
export interface FaultReport {
  message: string;
  code: string | null;
  stack: { function: string | null; line: number | null; times: number }[];
  cut: boolean;
}

export class Faults {
  private readonly diagnostics = languages.createDiagnosticCollection("SysY run");
  private readonly subscriptions = Disposable.from(
    this.diagnostics,
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => contentChanges.length && this.drop(document)),
    workspace.onDidCloseTextDocument((document) => this.drop(document)),
  );

  /** Marks the fault and goes to it. Does nothing if the text has changed since `version`, which ran. */
  async show(document: TextDocument, version: number, report: FaultReport, column: ViewColumn | undefined): Promise<void> {
    if (document.isClosed || document.version !== version) return;
    const calls = report.stack.flatMap(({ function: name, line, times }) => {
      if (line === null) return [];
      const place = name ? l10n.t("in {0}, line {1}", name, line) : l10n.t("line {0}", line);
      const words = times > 1 ? l10n.t("{0} ({1} times)", place, times) : place;
      return new DiagnosticRelatedInformation(new Location(document.uri, codeOn(document, line - 1)), words);
    });
    const range = calls[0]?.location.range;
    if (!range) return;
    // Where the fault's own line is not known, the nearest call is marked, and the message says so.
    const diagnostic = new Diagnostic(range, report.stack[0]?.line ? report.message : l10n.t("inside this call: {0}", report.message));
    diagnostic.source = l10n.t("SysY run");
    if (report.code) diagnostic.code = report.code;
    const last = calls.at(-1);
    if (last && report.cut) last.message = l10n.t("{0}, and more calls", last.message);
    diagnostic.relatedInformation = calls;
    this.diagnostics.set(document.uri, [diagnostic]);
    const viewColumn = window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn ?? column;
    await window.showTextDocument(document, { ...(viewColumn && { viewColumn }), selection: new Range(range.start, range.start) });
    await commands.executeCommand("editor.action.showHover", { focus: "noAutoFocus" });
  }

  drop(document: TextDocument): void {
    this.diagnostics.delete(document.uri);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}

/** A line without its indentation. */
function codeOn(document: TextDocument, line: number): Range {
  const { firstNonWhitespaceCharacterIndex, range } = document.lineAt(line);
  return new Range(line, firstNonWhitespaceCharacterIndex, line, range.end.character);
}
