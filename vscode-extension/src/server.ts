import { type CancellationToken, type Event, l10n, type TextDocument } from "vscode";

export const NO_SERVER = l10n.t('The SysY server is not running. Run "SysY: Restart Server", or "SysY: Install Server" if there is none.');

/** What the views and runs need of the language server. It stays valid across restarts. */
export interface Server {
  /** The server's answer, or null if no server runs or the request was cancelled or overtaken by an edit. */
  request<T>(method: string, params: object, token?: CancellationToken): Promise<T | null>;
  /** Whether a server runs, which tells why a request got null. */
  readonly isRunning: boolean;
  /** The document's URI as the server knows it. */
  uriOf(document: TextDocument): string;
  /** The path of `sysy-lsp`. If there is none, the user is offered an install. */
  program(): Promise<string | undefined>;
  /** The same, for work that the user did not ask for: nothing is offered. */
  programIfAny(): Promise<string | undefined>;
  /** Fires when a server has started and knows the open documents. */
  onDidStart: Event<void>;
}
