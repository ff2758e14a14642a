// Marks the instruction at which the program has stopped, in the assembly view of its source.
import { commands, debug, type DebugSession, DebugStackFrame, Disposable, l10n, type TextDocument } from "vscode";
import { TextEditorRevealType, ThemeColor, Uri, window, workspace } from "vscode";
import { ASSEMBLY } from "../views/address";
import type { ViewDocuments } from "../views/documents";
import { asLevel, type Level } from "../views/level";
import { startOf } from "../views/painter";
import type { View } from "../views/view";
import { DEBUG_TYPE } from "./configuration";

interface Frame {
  id: number;
  /** Zero-based, in the assembly that runs. */
  assemblyLine: number | null;
}

/** What a session runs. A view shows the same code only at this level, and while the source has this text. */
interface Launched {
  source: TextDocument;
  text: string;
  level: Level;
}

export class Follower {
  private readonly launched = new Map<DebugSession, Launched>();
  private stop: { session: DebugSession; line: number } | undefined;
  private readonly mark = window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new ThemeColor("editor.stackFrameHighlightBackground"),
    after: { contentText: l10n.t("◀ stopped here"), color: new ThemeColor("editorCodeLens.foreground"), margin: "0 0 0 2ch" },
  });
  private readonly subscriptions: Disposable;

  constructor(private readonly documents: ViewDocuments) {
    this.subscriptions = Disposable.from(
      this.mark,
      debug.onDidStartDebugSession((session) => this.begin(session)),
      debug.onDidTerminateDebugSession((session) => {
        this.launched.delete(session);
        this.paint();
      }),
      debug.onDidChangeActiveStackItem(() => this.locate()),
      documents.onDidUpdate(() => this.paint()),
      window.onDidChangeVisibleTextEditors(() => this.paint()),
    );
  }

  /** The level at which a source is being debugged, if it is. */
  levelOf(source: TextDocument): Level | undefined {
    return [...this.launched.values()].find((each) => each.source === source)?.level;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async begin(session: DebugSession): Promise<void> {
    const { program, level, checked } = session.configuration;
    // A checked launch runs other code than any view shows.
    if (session.type !== DEBUG_TYPE || checked) return;
    const source = workspace.textDocuments.find(({ uri }) => uri.toString() === Uri.file(program).toString());
    if (!source) return;
    const launched = { source, text: source.getText(), level: asLevel(level) };
    this.launched.set(session, launched);
    const views = this.assemblyViews.filter((view) => view.source === source);
    if (views[0] && views.every((view) => view.level !== launched.level)) {
      await commands.executeCommand(`sysy.showAtO${launched.level}`, views[0].uri);
    }
  }

  private get assemblyViews(): View[] {
    return this.documents.visible.filter(({ stage }) => stage === ASSEMBLY);
  }

  private async locate(): Promise<void> {
    const item = debug.activeStackItem;
    let line: number | undefined;
    if (item instanceof DebugStackFrame && this.launched.has(item.session)) {
      // The request fails if the program has gone on meanwhile, and then there is nothing to mark.
      const trace = await item.session.customRequest("stackTrace", { threadId: item.threadId }).then(undefined, () => undefined);
      if (debug.activeStackItem !== item) return;
      line = trace?.stackFrames.find(({ id }: Frame) => id === item.frameId)?.assemblyLine ?? undefined;
    }
    this.stop = item && line !== undefined ? { session: item.session, line } : undefined;
    this.paint();
  }

  private paint(): void {
    const launched = this.stop && this.launched.get(this.stop.session);
    for (const view of this.assemblyViews) {
      const here = this.stop && launched && showsCodeOf(view, launched) ? [startOf(this.stop.line)] : [];
      for (const editor of view.editors) {
        editor.setDecorations(this.mark, here);
        if (here[0]) editor.revealRange(here[0], TextEditorRevealType.InCenterIfOutsideViewport);
      }
    }
  }
}

function showsCodeOf(view: View, { source, text, level }: Launched): boolean {
  return view.source === source && view.level === level && view.isCurrent && source.getText() === text;
}
