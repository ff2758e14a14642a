// Keeps the views' tabs across a reload, which VS Code does only for files, and across a rename of their source.
import { Disposable, type Memento, type Tab, TabInputText, Uri, type ViewColumn, window, workspace } from "vscode";
import { parseViewUri, VIEW_SCHEME, viewUri } from "./address";
import { asLevel, type Level } from "./level";

const KEY = "views";

interface Place {
  source: string;
  stage: string;
  level: Level;
  column: ViewColumn;
  isInFront: boolean;
}

type Open = (uri: Uri, column: ViewColumn, isInFront: boolean) => Promise<void>;

export function keepViewTabs(state: Memento, open: Open): Disposable {
  async function reopen({ source, stage, level, column, isInFront }: Place): Promise<void> {
    // VS Code does not load a source whose tab is behind another. A source that is gone gets no view.
    const uri = Uri.parse(source);
    if (uri.scheme === "file" && !(await workspace.openTextDocument(uri).then(Boolean, () => false))) return;
    await open(viewUri(source, stage, asLevel(level)), column, isInFront);
  }

  async function restore(): Promise<void> {
    // The tabs are still there if only the extensions were restarted.
    const present = viewTabs().map(({ place }) => JSON.stringify(place));
    for (const place of state.get<Place[]>(KEY, [])) if (!present.includes(JSON.stringify(place))) await reopen(place);
  }

  async function rename(from: string, to: string): Promise<void> {
    const isMoved = ({ place }: { place: Place }) => `${place.source}/`.startsWith(`${from}/`);
    for (const { place } of viewTabs().filter(isMoved)) await reopen({ ...place, source: to + place.source.slice(from.length) });
    await window.tabGroups.close(viewTabs().filter(isMoved).map(({ tab }) => tab), true);
  }

  const restored = restore();
  const remember = () => restored.finally(() => state.update(KEY, viewTabs().map(({ place }) => place)));
  return Disposable.from(
    window.tabGroups.onDidChangeTabs(remember),
    window.tabGroups.onDidChangeTabGroups(remember),
    workspace.onDidRenameFiles(async ({ files }) => {
      for (const { oldUri, newUri } of files) await rename(oldUri.toString(), newUri.toString());
    }),
  );
}

function viewTabs(): { tab: Tab; place: Place }[] {
  return window.tabGroups.all.flatMap(({ tabs, viewColumn }) =>
    tabs.flatMap((tab) =>
      tab.input instanceof TabInputText && tab.input.uri.scheme === VIEW_SCHEME
        ? { tab, place: { ...parseViewUri(tab.input.uri), column: viewColumn, isInFront: tab.isActive } }
        : [],
    ),
  );
}
