// The commands that open linked views, and the hovers inside them.
import { commands, type ExtensionContext, Hover, type HoverProvider, languages, type LogOutputChannel } from "vscode";
import { MarkdownString, ProgressLocation, Range, type TextEditor, TextEditorRevealType, window, workspace } from "vscode";
import type { TextDocument, Uri } from "vscode";
import type * as lsp from "vscode-languageclient";
import type { Profiles } from "../run/profiles";
import type { Server } from "../server";
import { columnBeside, sourceEditor } from "../source";
import { ASSEMBLY, parseViewUri, VIEW_SCHEME, viewUri } from "./address";
import { ViewDocuments } from "./documents";
import { heatOf, Link } from "./link";
import { startOf } from "./painter";
import { keepViewTabs } from "./tabs";

const STAGES = [
  { label: "ast", description: "The syntax tree" },
  { label: "tuples", description: "Three-address code" },
  { label: "blocks", description: "Basic blocks and their edges" },
  { label: "dag", description: "Each block before and after its DAG" },
  { label: "liveness", description: "What is live at each block and tuple" },
  { label: "dominators", description: "The dominator tree, frontiers, back edges and natural loops" },
  { label: "ssa", description: "Static single assignment form, before any optimisation" },
  { label: "nests", description: "The tree of loops, with their dependences" },
  { label: "llvm", description: "LLVM IR, before its passes" },
  { label: "llvm-opt", description: "LLVM IR, after its passes" },
  { label: "uops", description: "RISC-V operations on virtual registers" },
  { label: "regalloc", description: "The same, with registers allocated" },
  { label: ASSEMBLY, description: "RV64GC assembly" },
  { label: "remarks", description: "What became of each loop and call" },
  { label: "passes", description: "What each pass changed, as diffs" },
];

export function registerViews(context: ExtensionContext, server: Server, profiles: Profiles, log: LogOutputChannel): void {
  const documents = new ViewDocuments(server, log);

  async function show(source: TextEditor, stage: string, line = source.selection.active.line): Promise<void> {
    const view = documents.at(viewUri(server.uriOf(source.document), stage));
    await window.withProgress({ location: ProgressLocation.Window, title: "Compiling" }, () => view.refresh());
    const document = await documentOf(view.uri);
    const viewColumn = view.editors[0]?.viewColumn ?? columnBeside(source);
    const editor = await window.showTextDocument(document, { viewColumn, preserveFocus: true, preview: false });
    const start = view.listing?.functionStart(line);
    const [hottest] = heatOf(view, profiles)?.hottestOf(view.links?.linesOf(line) ?? []) ?? [];
    if (hottest !== undefined) editor.revealRange(startOf(hottest), TextEditorRevealType.InCenter);
    else if (start !== undefined) editor.revealRange(startOf(start), TextEditorRevealType.AtTop);
  }

  context.subscriptions.push(
    documents,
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
      const stage = source && (await window.showQuickPick(STAGES, { placeHolder: "The stage to show beside the source" }));
      if (stage) await show(source, stage.label);
    }),
  );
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
