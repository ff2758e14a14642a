import { l10n, type LogOutputChannel, window } from "vscode";

/** A notification turns `[a](b)` into a link, which a path or a program's output must not become. */
export function plain(text: string): string {
  return text.replaceAll("](", "] (");
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows an error with a button for the log, and runs the action that the user picks. */
export function showFailure(log: LogOutputChannel, text: string, actions: Record<string, () => unknown> = {}): void {
  const buttons: typeof actions = { ...actions, [l10n.t("Show Output")]: () => log.show(true) };
  log.error(text);
  void window.showErrorMessage(plain(text), ...Object.keys(buttons)).then((picked) => picked && buttons[picked]?.());
}
