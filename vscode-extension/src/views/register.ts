// The commands that open linked views, and the hovers inside them.
import { commands, type ExtensionContext, Hover, type HoverProvider, l10n, languages, type LogOutputChannel } from "vscode";
import { MarkdownString, ProgressLocation, Range, type TextEditor, TextEditorRevealType, window, workspace } from "vscode";
import { TabInputText, type TextDocument, Uri, ViewColumn } from "vscode";
import type * as lsp from "vscode-languageclient";
import { Follower } from "../debug/follower";
import type { Profiles } from "../run/profiles";
import type { Server } from "../server";
import { columnBeside, sourceEditor } from "../source";
import { ASSEMBLY, parseViewUri, VIEW_SCHEME, viewUri } from "./address";
import { Comparison } from "./comparison";
import { ViewDocuments } from "./documents";
import { configuredLevel, type Level, LEVELS } from "./level";
import { heatOf, Link } from "./link";
import { startOf } from "./painter";
import { SavedTexts } from "./saved";
import { keepViewTabs } from "./tabs";

const STAGES = [
  { label: "ast", description: l10n.t("The syntax tree") },
  { label: "tuples", description: l10n.t("Three-address code") },
  { label: "blocks", description: l10n.t("Basic blocks and their edges") },
  { label: "dag", description: l10n.t("Each block before and after its DAG") },
  { label: "liveness", description: l10n.t("What is live at each block and tuple") },
  { label: "dominators", description: l10n.t("The dominator tree, frontiers, back edges and natural loops") },
  { label: "ssa", description: l10n.t("Static single assignment form, before any optimisation") },
  { label: "nests", description: l10n.t("The tree of loops, with their dependences") },
  { label: "llvm-module", description: l10n.t("The program as one plain module of LLVM IR") },
  { label: "llvm", description: l10n.t("LLVM IR, before its passes") },
  { label: "llvm-opt", description: l10n.t("LLVM IR, after its passes") },
  { label: "uops", description: l10n.t("RISC-V operations on virtual registers") },
  { label: "live-ranges", description: l10n.t("Which value is in which register, and why any was split or spilled") },
  { label: "regalloc", description: l10n.t("The operations, with registers allocated") },
  { label: "schedule", description: l10n.t("Each block cycle by cycle, with its stalls and critical path") },
  { label: ASSEMBLY, description: l10n.t("RV64GC assembly") },
  { label: "remarks", description: l10n.t("What became of each loop and call") },
  { label: "passes", description: l10n.t("What each pass changed, as diffs") },
];

export function registerViews(context: ExtensionContext, server: Server, profiles: Profiles, log: LogOutputChannel): void {
  const documents = new ViewDocuments(server, log);
  const saved = new SavedTexts(server, log);
  const comparison = new Comparison(server, saved, log);
  const follower = new Follower(documents);

  async function show(source: TextEditor, stage: string, line = source.selection.active.line): Promise<void> {
    const level = follower.levelOf(source.document) ?? configuredLevel();
    const view = documents.at(viewUri(server.uriOf(source.document), stage, level));
    await window.withProgress({ location: ProgressLocation.Window, title: l10n.t("Compiling") }, () => view.refresh());
    const document = await documentOf(view.uri);
    const viewColumn = view.editors[0]?.viewColumn ?? columnBeside(source);
    const editor = await window.showTextDocument(document, { viewColumn, preserveFocus: true, preview: false });
    const start = view.listing?.functionStart(line);
    const [hottest] = heatOf(view, profiles)?.hottestOf(view.links?.linesOf(line) ?? []) ?? [];
    if (hottest !== undefined) editor.revealRange(startOf(hottest), TextEditorRevealType.InCenter);
    else if (start !== undefined) editor.revealRange(startOf(start), TextEditorRevealType.AtTop);
  }

  /** Shows the view at `uri` at another level, in its own place or beside it. */
  async function showAtLevel(uri: Uri, level: Level, isBeside: boolean): Promise<void> {
    const old = documents.at(uri);
    const view = documents.at(viewUri(old.sourceUri, old.stage, level));
    const [editor] = old.editors;
    if (!editor || view === old) return;
    const { start, end } = editor.visibleRanges[0] ?? editor.selection;
    const inSight = Array.from({ length: end.line - start.line + 1 }, (_, row) => start.line + row);
    const [sourceLine] = inSight.flatMap((line) => old.links?.sourcesOf(line).slice(-1) ?? []);
    await window.withProgress({ location: ProgressLocation.Window, title: l10n.t("Compiling") }, () => view.refresh());
    const viewColumn = isBeside ? columnBeside(editor) : (editor.viewColumn ?? ViewColumn.Active);
    const shown = await window.showTextDocument(await documentOf(view.uri), { viewColumn, preview: false });
    const top = sourceLine === undefined ? undefined : view.listing?.functionStart(sourceLine);
    if (top !== undefined) shown.revealRange(startOf(top), TextEditorRevealType.AtTop);
    if (isBeside) return;
    const tabs = window.tabGroups.all.find((group) => group.viewColumn === viewColumn)?.tabs ?? [];
    await window.tabGroups.close(tabs.filter(({ input }) => input instanceof TabInputText && `${input.uri}` === `${uri}`));
  }

  context.subscriptions.push(
    documents,
    saved,
    comparison,
    follower,
    ...LEVELS.map((level) =>
      commands.registerCommand(`sysy.showAtO${level}`, async (target?: unknown) => {
        const uri = viewAt(target);
        if (uri) await showAtLevel(uri, level, false);
      }),
    ),
    commands.registerCommand("sysy.showLevelBeside", async (target?: unknown) => {
      const uri = viewAt(target);
      if (!uri) return;
      const others = LEVELS.filter((level) => level !== parseViewUri(uri).level).map((level) => ({ label: `-O${level}`, level }));
      const picked = await window.showQuickPick(others, { placeHolder: l10n.t("The level to show beside this one") });
      if (picked) await showAtLevel(uri, picked.level, true);
    }),
    commands.registerCommand("sysy.compareWithSaved", async (target?: unknown) => {
      const uri = viewAt(target);
      const view = uri && documents.at(uri);
      const source = view?.source ?? sourceEditor(target)?.document;
      if (source) await comparison.show(source, view?.level ?? configuredLevel());
    }),
    keepViewTabs(context.workspaceState, async (uri, viewColumn, isInFront) => {
      await documentOf(uri);
      await commands.executeCommand("vscode.open", uri, { viewColumn, preserveFocus: true, preview: false, background: !isInFront });
    }),
    new Link(documents, profiles),
    languages.registerHoverProvider({ scheme: VIEW_SCHEME, language: "sysy-asm" }, serverHovers(server)),
    commands.registerCommand("sysy.showAssembly", async (target?: unknown, line?: unknown) => {
      const source = sourceEditor(target);
      if (source) await show(source, ASSEMBLY, typeof line === "number" ? line : undefined);
    }),
    commands.registerCommand("sysy.showStage", async (target?: unknown) => {
      const source = sourceEditor(target);
      const stage = source && (await window.showQuickPick(STAGES, { placeHolder: l10n.t("The stage to show beside the source") }));
      if (stage) await show(source, stage.label);
    }),
  );
}

/** The view whose title was clicked, or else the one with the focus. */
function viewAt(target: unknown): Uri | undefined {
  const uri = target instanceof Uri ? target : window.activeTextEditor?.document.uri;
  return uri?.scheme === VIEW_SCHEME ? uri : undefined;
}

async function documentOf(uri: Uri): Promise<TextDocument> {
  const language = parseViewUri(uri).stage === ASSEMBLY ? "sysy-asm" : "sysy-stage";
  return languages.setTextDocumentLanguage(await workspace.openTextDocument(uri), language);
}

function serverHovers(server: Server): HoverProvider {
  return {
    async provideHover(document, { line, character }, token) {
      const params = { textDocument: { uri: server.uriOf(document) }, position: { line, character } };
      const hover = await server.request<{ contents: lsp.MarkupContent; range?: lsp.Range }>("textDocument/hover", params, token);
      if (!hover) return undefined;
      const { contents, range } = hover;
      return new Hover(
        new MarkdownString(contents.value),
        range && new Range(range.start.line, range.start.character, range.end.line, range.end.character),
      );
    },
  };
}
