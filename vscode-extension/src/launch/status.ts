// The status bar item, shown while a SysY source is.
import { commands, Disposable, l10n, type LogOutputChannel, StatusBarAlignment, ThemeColor, window, workspace } from "vscode";
import { isSource } from "../source";

const SHOW_OUTPUT = "_sysy.showOutput";

const STATES = {
  starting: { text: "$(loading~spin) sysy-lsp", tooltip: l10n.t("The SysY server is starting"), isFault: false },
  installing: { text: `$(loading~spin) ${l10n.t("sysy-lsp: installing")}`, tooltip: l10n.t("The SysY server is being installed"), isFault: false },
  running: { text: "$(check) sysy-lsp", tooltip: l10n.t("The SysY server is running. Click for its output"), isFault: false },
  missing: { text: `$(warning) ${l10n.t("sysy-lsp: not found")}`, tooltip: l10n.t("Click to look for the server again"), isFault: true },
  stopped: { text: `$(warning) ${l10n.t("sysy-lsp: stopped")}`, tooltip: l10n.t("Click to restart the server"), isFault: true },
};

export class Status {
  private readonly item = window.createStatusBarItem("server", StatusBarAlignment.Right, 100);
  private readonly subscriptions: Disposable;

  constructor(log: LogOutputChannel) {
    this.item.name = l10n.t("SysY Server");
    this.subscriptions = Disposable.from(
      this.item,
      commands.registerCommand(SHOW_OUTPUT, () => log.show(true)),
      window.onDidChangeVisibleTextEditors(() => this.showOrHide()),
      // A change of language fires this.
      workspace.onDidOpenTextDocument(() => this.showOrHide()),
    );
  }

  set(state: keyof typeof STATES): void {
    const { text, tooltip, isFault } = STATES[state];
    this.item.text = text;
    this.item.tooltip = tooltip;
    this.item.command = isFault ? "sysy.restart" : SHOW_OUTPUT;
    this.item.backgroundColor = isFault ? new ThemeColor("statusBarItem.warningBackground") : undefined;
    this.showOrHide();
  }

  private showOrHide(): void {
    if (window.visibleTextEditors.some((editor) => isSource(editor.document))) this.item.show();
    else this.item.hide();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
