// Ties each view to its source: shared colours or a profile's heat, and a cursor on one side that marks and reveals the other.
import { Disposable, type TextEditor, TextEditorRevealType, window } from "vscode";
import type { Heat, Profiles } from "../run/profiles";
import { isSource } from "../source";
import { ASSEMBLY } from "./address";
import type { ViewDocuments } from "./documents";
import { FULL } from "./level";
import { Painter, startOf } from "./painter";
import type { View } from "./view";

export class Link {
  private readonly painter = new Painter();
  private readonly subscriptions: Disposable;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly documents: ViewDocuments,
    private readonly profiles: Profiles,
  ) {
    const repaint = () => {
      this.timer ??= setTimeout(() => this.paint(), 15);
    };
    this.subscriptions = Disposable.from(
      this.painter,
      documents.onDidUpdate(repaint),
      profiles.onDidChange(repaint),
      window.onDidChangeActiveTextEditor(repaint),
      window.onDidChangeVisibleTextEditors(repaint),
      window.onDidChangeTextEditorVisibleRanges(repaint),
      window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (textEditor !== window.activeTextEditor) return;
        // Typing moves the cursor too, but leaves no view current, so it never scrolls one.
        for (const view of documents.visible) if (view.isCurrent) reveal(view, textEditor, heatOf(view, profiles));
        repaint();
      }),
    );
  }

  private paint(): void {
    this.timer = undefined;
    const views = this.documents.visible;
    const active = window.activeTextEditor;
    for (const view of views) {
      const { links, notice } = view;
      const marks = new Set(active && linkedLines(view, active).inView);
      const bandOf = (line: number) => links?.sourcesOf(line)[0];
      const heat = heatOf(view, this.profiles);
      for (const editor of view.editors) this.painter.paint(editor, { bandOf, marks, notice, heat });
    }
    for (const editor of window.visibleTextEditors.filter(({ document }) => isSource(document))) {
      const own = views.filter((view) => view.source === editor.document);
      this.painter.paint(editor, {
        bandOf: (line) => (own.some((view) => view.links?.linesOf(line).length) ? line : undefined),
        marks: new Set(active && own.flatMap((view) => linkedLines(view, active).inSource)),
        heat: this.profiles.of(editor.document)?.source,
      });
    }
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }
}

/** A profile counts the instructions of fully optimised code. */
export function heatOf(view: View, profiles: Profiles): Heat | undefined {
  return view.stage === ASSEMBLY && view.level === FULL && view.isCurrent ? profiles.of(view.source)?.assembly : undefined;
}

/** The lines of a view, or of its source, that answer to the cursor on the other side. */
function linkedLines(view: View, editor: TextEditor): { inView: number[]; inSource: number[] } {
  const { line } = editor.selection.active;
  return {
    inView: (editor.document === view.source && view.links?.linesOf(line)) || [],
    inSource: (view.editors.includes(editor) && view.links?.sourcesOf(line)) || [],
  };
}

function reveal(view: View, from: TextEditor, heat: Heat | undefined): void {
  const { inView, inSource } = linkedLines(view, from);
  const hottest = heat?.hottestOf(inView) ?? [];
  const wanted = hottest.length ? hottest : inView;
  // Of equal copies, the one in the line's own function is preferred to those inlined elsewhere.
  const start = view.links?.functionStart(from.selection.active.line) ?? 0;
  const target = wanted.find((line) => line >= start) ?? wanted[0];
  for (const editor of view.editors) bringIntoSight(editor, wanted, target);
  for (const editor of window.visibleTextEditors) {
    if (editor.document === view.source) bringIntoSight(editor, inSource.slice(0, 1), inSource[0]);
  }
}

/** Scrolls to `target`, unless one of `lines` can be seen already. */
function bringIntoSight(editor: TextEditor, lines: number[], target: number | undefined): void {
  const isSeen = editor.visibleRanges.some(({ start, end }) => lines.some((line) => start.line <= line && line < end.line));
  if (target !== undefined && !isSeen) editor.revealRange(startOf(target), TextEditorRevealType.InCenterIfOutsideViewport);
}
