// The setting sysy.dialect, which each workspace folder has for itself.
import { ConfigurationTarget, Disposable, l10n, languages, type Uri, window, workspace } from "vscode";

/** Undefined lets each file's name decide. */
export function chosenDialect(resource: Uri): string | undefined {
  const dialect = workspace.getConfiguration("sysy", resource).get<string>("dialect");
  return dialect === "auto" ? undefined : dialect;
}

export function dialectFlags(resource: Uri): string[] {
  const dialect = chosenDialect(resource);
  return dialect ? [`--dialect=${dialect}`] : [];
}

/** The quick fix. A file outside every folder follows the workspace's settings, or else the user's. */
export async function switchDialect(source: Uri, dialect: string): Promise<void> {
  const settings = workspace.getConfiguration("sysy", source);
  if (workspace.getWorkspaceFolder(source)) return settings.update("dialect", dialect, ConfigurationTarget.WorkspaceFolder);
  if (workspace.workspaceFolders?.length) return settings.update("dialect", dialect, ConfigurationTarget.Workspace);
  await settings.update("dialect", dialect, ConfigurationTarget.Global);
  void window.showInformationMessage(l10n.t("No folder is open, so sysy.dialect is now {0} in your user settings.", dialect));
}

/** The server has taken up a new dialect when it next publishes diagnostics. */
export function onDidSwitchDialect(listener: () => void): Disposable {
  let isDue = false;
  return Disposable.from(
    workspace.onDidChangeConfiguration((change) => (isDue ||= change.affectsConfiguration("sysy.dialect"))),
    languages.onDidChangeDiagnostics(() => {
      if (isDue) listener();
      isDue = false;
    }),
  );
}
