// Keeps a server running: finds it, starts it, and starts it again when it dies.
import { type CancellationToken, commands, EventEmitter, type ExtensionContext, l10n, type LogOutputChannel } from "vscode";
import { type TextDocument, window, workspace } from "vscode";
import { ErrorCodes, LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import type { Server } from "../server";
import { Connection } from "./connection";
import { type Place, search } from "./discovery";
import { FROM_FOLDER, installServer } from "./install";
import { plain, reasonOf, showFailure } from "./message";
import { Status } from "./status";

const MAX_DEATHS = 5;
const DEATH_MINUTES = 3;
const NO_ANSWER: number[] = [
  LSPErrorCodes.RequestCancelled,
  LSPErrorCodes.ContentModified,
  ErrorCodes.PendingResponseRejected,
  ErrorCodes.MessageWriteError,
];

export class Supervisor implements Server {
  private readonly started = new EventEmitter<void>();
  readonly onDidStart = this.started.event;
  private readonly status: Status;
  private connection: Connection | undefined;
  private deaths: number[] = [];
  private isInstalling = false;
  /** Starts, stops and installs happen one at a time, and requests wait for them. */
  private queue: Promise<void> = Promise.resolve();

  constructor(
    private readonly context: ExtensionContext,
    private readonly log: LogOutputChannel,
  ) {
    this.status = new Status(log);
  }

  async request<T>(method: string, params: object, token?: CancellationToken): Promise<T | null> {
    await this.queue;
    const client = this.connection?.client;
    if (!client?.isRunning()) return null;
    try {
      return await (token ? client.sendRequest<T>(method, params, token) : client.sendRequest<T>(method, params));
    } catch (error) {
      if (!client.isRunning() || (error instanceof ResponseError && NO_ANSWER.includes(error.code))) return null;
      throw error;
    }
  }

  get isRunning(): boolean {
    return this.connection?.client.isRunning() ?? false;
  }

  uriOf(document: TextDocument): string {
    return document.uri.toString();
  }

  async program(): Promise<string | undefined> {
    await this.queue;
    return this.locate();
  }

  async programIfAny(): Promise<string | undefined> {
    await this.queue;
    return search(this.context).find((place) => place.program)?.program;
  }

  restart(): Promise<void> {
    this.deaths = [];
    return this.enqueue(() => this.start());
  }

  stop(): Promise<void> {
    return this.enqueue(() => this.disconnect());
  }

  /** Takes the libraries from the folder `wheels`, if it is given. */
  async install(wheels?: string): Promise<void> {
    if (this.isInstalling) return;
    this.isInstalling = true;
    await this.enqueue(async () => {
      await this.disconnect();
      this.status.set("installing");
      const isInstalled = await installServer(this.context, this.log, wheels);
      if (isInstalled) void window.showInformationMessage(l10n.t("The SysY server is installed."));
      if (isInstalled || search(this.context).some((place) => place.program)) await this.start();
      else this.status.set("missing");
    });
    this.isInstalling = false;
  }

  private enqueue(step: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(step).catch((error) => showFailure(this.log, reasonOf(error)));
    return this.queue;
  }

  private async disconnect(): Promise<void> {
    await this.connection?.stop();
    this.connection = undefined;
  }

  private async start(): Promise<void> {
    await this.disconnect();
    const program = this.locate();
    if (!program) return;
    const unused = search(this.context).find((place) => place.isSetting && !place.program);
    if (unused) void window.showWarningMessage(plain(l10n.t("There is no program at {0}. Using {1}.", unused.description, program)));
    this.status.set("starting");
    this.log.info(`Starting ${program}`);
    this.connection = new Connection(program, this.log, () => this.recover());
    try {
      await this.connection.start();
    } catch (error) {
      await this.disconnect();
      this.status.set("stopped");
      const text = l10n.t("Cannot start the SysY server ({0}): {1}", program, reasonOf(error));
      return showFailure(this.log, text, { [l10n.t("Restart Server")]: () => this.restart() });
    }
    this.status.set("running");
    this.started.fire();
  }

  private locate(): string | undefined {
    const places = search(this.context);
    const program = places.find((place) => place.program)?.program;
    if (!program) this.offerInstall(places);
    return program;
  }

  private offerInstall(places: Place[]): void {
    this.status.set("missing");
    const where = places.map((place) => place.description).join(", ");
    const trust = workspace.isTrusted ? "" : ` ${l10n.t("The setting and .venv are used only in a trusted workspace.")}`;
    showFailure(this.log, l10n.t("Cannot find the SysY server (sysy-lsp). Looked in: {0}.", where) + trust, {
      [l10n.t("Install Server")]: () => this.install(),
      ...FROM_FOLDER,
      [l10n.t("Settings")]: () => commands.executeCommand("workbench.action.openSettings", "sysy.server"),
    });
  }

  private recover(): void {
    const now = Date.now();
    this.deaths = [...this.deaths.filter((time) => now - time < DEATH_MINUTES * 60_000), now];
    if (this.deaths.length < MAX_DEATHS) {
      showFailure(this.log, l10n.t("The SysY server stopped unexpectedly and is being restarted."));
      void this.enqueue(() => this.start());
    } else {
      this.status.set("stopped");
      const text = l10n.t("The SysY server stopped {0} times in {1} minutes and was not restarted.", MAX_DEATHS, DEATH_MINUTES);
      showFailure(this.log, text, { [l10n.t("Restart Server")]: () => this.restart() });
    }
  }

  dispose(): void {
    this.status.dispose();
    this.started.dispose();
  }
}
