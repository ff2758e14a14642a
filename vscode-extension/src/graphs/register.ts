import * as vscode from "vscode";
import type { Server } from "../server";
import { Cursor } from "./cursor";
import { type GraphKind, KINDS } from "./kinds";
import { markLiveLines } from "./liveLines";
import { GraphPanel } from "./panel";

/** Adds the graphs, their commands, and the live lines in the gutter. */
export function registerGraphs(context: vscode.ExtensionContext, server: Server): void {
  const cursor = new Cursor(server);
  const open = new Map<GraphKind, GraphPanel>();

  function show(kind: GraphKind): void {
    const existing = open.get(kind);
    if (existing) return existing.panel.reveal(undefined, true);
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    adopt(kind, vscode.window.createWebviewPanel(`sysy.${kind}`, KINDS[kind].name, place, { retainContextWhenHidden: true }));
  }

  function adopt(kind: GraphKind, panel: vscode.WebviewPanel): void {
    // A hidden tab comes back only when it is shown, and by then the user may have opened the same graph again.
    open.get(kind)?.panel.dispose();
    open.set(kind, new GraphPanel(kind, panel, context.extensionUri, cursor, server));
    panel.onDidDispose(() => open.delete(kind));
  }

  function save(): void {
    const graphs = [...open.values()];
    const chosen = graphs.find(({ panel }) => panel.active) ?? graphs.find(({ panel }) => panel.visible);
    if (chosen) chosen.save();
    else void vscode.window.showInformationMessage(vscode.l10n.t("Show a graph first, such as the control flow graph."));
  }

  context.subscriptions.push(
    cursor,
    markLiveLines(context.extensionUri, cursor),
    ...(Object.keys(KINDS) as GraphKind[]).flatMap((kind) => [
      vscode.window.registerWebviewPanelSerializer(`sysy.${kind}`, { deserializeWebviewPanel: async (panel) => adopt(kind, panel) }),
      vscode.commands.registerCommand(KINDS[kind].command, () => show(kind)),
    ]),
    vscode.commands.registerCommand("sysy.saveGraph", save),
  );
}
