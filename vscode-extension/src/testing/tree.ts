// The items of the Testing view: a workspace folder, the folders in it, and their programs.
import { type TestController, type TestItem, type TestItemCollection, Uri, type WorkspaceFolder } from "vscode";
import { sep } from "node:path";

/** Makes the folder's items match `files`. Those that stay are the same objects, so a run keeps them. */
export function showTests(controller: TestController, folder: WorkspaceFolder, files: string[]): void {
  if (files.length === 0) {
    controller.items.delete(folder.uri.toString());
    return;
  }
  const root = itemIn(controller, controller.items, folder.uri, folder.name);
  const wanted = new Set<TestItem>();
  for (const file of files) {
    let [item, uri] = [root, folder.uri];
    for (const name of file.split(sep)) {
      uri = Uri.joinPath(uri, name);
      item = itemIn(controller, item.children, uri, name);
      wanted.add(item);
    }
  }
  root.error = undefined;
  prune(root, wanted);
}

export function showError(controller: TestController, folder: WorkspaceFolder, message: string): void {
  itemIn(controller, controller.items, folder.uri, folder.name).error = message;
}

function itemIn(controller: TestController, siblings: TestItemCollection, uri: Uri, name: string): TestItem {
  const known = siblings.get(uri.toString());
  if (known) return known;
  // In a label, `$(name)` would draw an icon.
  const item = controller.createTestItem(uri.toString(), name.replaceAll("$(", "\\$("), uri);
  siblings.add(item);
  return item;
}

function prune(parent: TestItem, wanted: Set<TestItem>): void {
  for (const child of itemsOf(parent.children)) {
    if (wanted.has(child)) prune(child, wanted);
    else parent.children.delete(child.id);
  }
}

export function itemsOf(collection: TestItemCollection): TestItem[] {
  return Array.from(collection, ([, item]) => item);
}

/** The programs at or below these items. */
export function programsIn(items: readonly TestItem[], excluded: readonly TestItem[]): TestItem[] {
  return items
    .filter((item) => !excluded.includes(item))
    .flatMap((item) => (item.parent && item.children.size === 0 ? [item] : programsIn(itemsOf(item.children), excluded)));
}
