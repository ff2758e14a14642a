// Many courses name their SysY files `.c`, and Beihang names them `testfile1.txt`.
import { ConfigurationTarget, l10n, window, workspace } from "vscode";

/** For this workspace only, so that real C and plain text elsewhere keep their own tools. */
export async function treatAsSysy(pattern: string): Promise<void> {
  if (!workspace.workspaceFolders?.length) {
    void window.showInformationMessage(l10n.t("Open the course's folder first. Only its {0} files will be treated as SysY.", pattern));
    return;
  }
  const files = workspace.getConfiguration("files");
  const others = files.inspect<object>("associations")?.workspaceValue;
  await files.update("associations", { ...others, [pattern]: "sysy" }, ConfigurationTarget.Workspace);
  void window.showInformationMessage(l10n.t("This workspace's {0} files are now SysY. Its setting files.associations says so.", pattern));
}
