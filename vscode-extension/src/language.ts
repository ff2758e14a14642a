// The language in which the server's program words its messages. The extension's own follow VS Code's.
import { env, workspace } from "vscode";

/** For every command that the extension runs, because a child process does not inherit the editor's locale. */
export function languageFlags(): string[] {
  const setting = workspace.getConfiguration("sysy").get("language");
  const ofEditor = env.language === "zh-cn" ? "zh" : "en";
  return ["--lang", setting === "en" || setting === "zh" ? setting : ofEditor];
}
