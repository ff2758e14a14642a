import * as vscode from "vscode";
import type { Server } from "../server";
import { Cursor } from "./cursor";
import { markLiveLines } from "./liveLines";
import { type GraphKind, GraphPanel } from "./panel";

/** Adds the two graphs, their commands, and the live lines in the gutter. */
export function registerGraphs(context: vscode.ExtensionContext, server: Server): void {
  const cursor = new Cursor(server);
  const open = new Map<GraphKind, GraphPanel>();

  function show(kind: GraphKind): void {
    const existing = open.get(kind);
    if (existing) return existing.panel.reveal(undefined, true);
    const created = new GraphPanel(kind, context.extensionUri, cursor);
    open.set(kind, created);
    created.panel.onDidDispose(() => open.delete(kind));
  }

  function save(): void {
    const graphs = [...open.values()];
    const chosen = graphs.find(({ panel }) => panel.active) ?? graphs.find(({ panel }) => panel.visible);
    if (chosen) chosen.save();
    else void vscode.window.showInformationMessage("Show a control flow graph or a DAG first.");
  }

  context.subscriptions.push(
    cursor,
    markLiveLines(context.extensionUri, cursor),
    vscode.commands.registerCommand("sysy.showCfg", () => show("cfg")),
    vscode.commands.registerCommand("sysy.showDag", () => show("dag")),
    vscode.commands.registerCommand("sysy.saveGraph", save),
  );
}
