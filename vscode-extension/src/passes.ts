// "Show Passes": a list of the passes that changed a function, each opened as a diff that is linked to the source.
import { commands, Disposable, l10n, languages, ProgressLocation, type TextDocument, type TextEditor } from "vscode";
import { TextEditorRevealType, Uri, window, workspace } from "vscode";
import { NO_SERVER, type Server } from "./server";
import { columnBeside, sourceEditor } from "./source";
import { Painter, startOf } from "./views/painter";
import { configuredLevel } from "./views/level";

const SCHEME = "sysy-pass";

/** The zero-based source line behind each line of a text. */
type Lines = (number | null)[];

interface Trace {
  version: number;
  function: string;
  passes: { name: string; summary: string; before: string; after: string; beforeLines: Lines; afterLines: Lines }[];
}

/** One side of a diff. Its lines hold only for the version of the source that was traced. */
interface Side {
  text: string;
  lines: Lines;
  source: TextDocument;
  version: number;
}

export class Passes {
  private readonly sides = new Map<string, Side>();
  private readonly painter = new Painter();
  private readonly subscriptions: Disposable;
  private marked: TextEditor[] = [];
  private serial = 0;

  constructor(private readonly server: Server) {
    this.subscriptions = Disposable.from(
      this.painter,
      workspace.registerTextDocumentContentProvider(SCHEME, {
        provideTextDocumentContent: (uri) => this.sides.get(uri.toString())?.text,
      }),
      // A change of language fires this too, for a document that stays open.
      workspace.onDidCloseTextDocument(({ isClosed, uri }) => isClosed && this.sides.delete(uri.toString())),
      window.onDidChangeTextEditorSelection(({ textEditor }) => textEditor === window.activeTextEditor && this.link(true)),
      window.onDidChangeTextEditorVisibleRanges(() => this.link(false)),
      window.onDidChangeVisibleTextEditors(() => this.link(false)),
    );
  }

  async pick(target?: unknown): Promise<void> {
    const editor = sourceEditor(target);
    if (!editor) return;
    const { line, character } = editor.selection.active;
    const params = { textDocument: { uri: this.server.uriOf(editor.document) }, position: { line, character }, level: configuredLevel() };
    const trace = await window.withProgress({ location: ProgressLocation.Window, title: l10n.t("Running the passes") }, () =>
      this.server.request<Trace>("sysy/passes", params),
    );
    if (!trace?.passes.length) {
      const advice = this.server.isRunning ? l10n.t("To see passes, put the cursor in a function of a program without errors.") : NO_SERVER;
      void window.showInformationMessage(trace ? l10n.t("No pass changed {0}.", trace.function) : advice);
      return;
    }
    const items = trace.passes.map((pass) => ({
      label: pass.name,
      description: l10n.t("{0} → {1} lines", countLines(pass.before), countLines(pass.after)),
      detail: pass.summary,
      pass,
    }));
    const placeHolder = l10n.t("Passes that changed {0}, in order", trace.function);
    const pass = (await window.showQuickPick(items, { placeHolder, matchOnDetail: true }))?.pass;
    if (!pass) return;
    const traced = { source: editor.document, version: trace.version };
    const before = await this.open("before", { text: pass.before, lines: pass.beforeLines, ...traced });
    const after = await this.open("after", { text: pass.after, lines: pass.afterLines, ...traced });
    const title = `${trace.function}: ${pass.name}`;
    await commands.executeCommand("vscode.diff", before, after, title, { viewColumn: columnBeside(editor) });
  }

  private async open(name: string, side: Side): Promise<Uri> {
    const uri = Uri.from({ scheme: SCHEME, path: `/${name}`, query: String(this.serial++) });
    this.sides.set(uri.toString(), side);
    await languages.setTextDocumentLanguage(await workspace.openTextDocument(uri), "sysy-stage");
    return uri;
  }

  /** Marks, in each diff and in its source, the lines that answer to the cursor. */
  private link(reveals: boolean): void {
    const marks = this.linkedLines();
    for (const editor of new Set([...this.marked, ...marks.keys()])) {
      const lines = marks.get(editor) ?? [];
      this.painter.paint(editor, { bandOf: () => undefined, marks: new Set(lines), heat: undefined });
      if (reveals && lines[0] !== undefined && editor.document.uri.scheme !== window.activeTextEditor?.document.uri.scheme) {
        editor.revealRange(startOf(lines[0]), TextEditorRevealType.InCenterIfOutsideViewport);
      }
    }
    this.marked = [...marks.keys()];
  }

  private linkedLines(): Map<TextEditor, number[]> {
    const marks = new Map<TextEditor, number[]>();
    const active = window.activeTextEditor;
    if (!active) return marks;
    const own = this.sideIn(active);
    const source = own?.source ?? active.document;
    const line = own ? own.lines[active.selection.active.line] : active.selection.active.line;
    if (typeof line !== "number") return marks;
    for (const editor of window.visibleTextEditors) {
      const side = this.sideIn(editor);
      if (side?.source === source) marks.set(editor, [...side.lines.keys()].filter((row) => side.lines[row] === line));
      else if (own && editor.document === source) marks.set(editor, [line]);
    }
    return marks;
  }

  private sideIn(editor: TextEditor): Side | undefined {
    const side = this.sides.get(editor.document.uri.toString());
    return side?.version === side?.source.version ? side : undefined;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}

function countLines(text: string): number {
  return text.trimEnd().split("\n").length;
}
