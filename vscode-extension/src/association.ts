// Many courses name their SysY files `.c`.
import { ConfigurationTarget, l10n, window, workspace } from "vscode";

/** For this workspace only, so that real C elsewhere keeps its own tools. */
export async function treatCAsSysy(): Promise<void> {
  if (!workspace.workspaceFolders?.length) {
    void window.showInformationMessage(l10n.t("Open the course's folder first. Only its .c files will be treated as SysY."));
    return;
  }
  const files = workspace.getConfiguration("files");
  const others = files.inspect<object>("associations")?.workspaceValue;
  await files.update("associations", { ...others, "*.c": "sysy" }, ConfigurationTarget.Workspace);
  void window.showInformationMessage(l10n.t("This workspace's .c files are now SysY. Its setting files.associations says so."));
}
