// One run of the server's process, and the language client that talks to it.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { dirname } from "node:path";
import { commands, l10n, type LogOutputChannel, Uri, workspace } from "vscode";
import { CloseAction, ErrorAction, LanguageClient, type LanguageClientOptions } from "vscode-languageclient/node";
import { askForSignatureHelp } from "../completions";
import { switchDialect } from "../dialect";
import { withRunLenses } from "../run/modes";
import { SOURCE_SCHEMES } from "../source";
import { reasonOf } from "./message";

const START_SECONDS = 60;
const SERVER_SETTINGS = ["strict", "ignore", "level", "language", "dialect"];

/** Logs its errors but does not show them: the supervisor tells the user, once. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

export class Connection {
  readonly client: LanguageClient;
  private child: ChildProcess | undefined;
  private isUp = false;

  constructor(program: string, log: LogOutputChannel, onDeath: () => void) {
    const launch = async () => {
      this.child = spawn(program, ["--stdio"], { cwd: dirname(program), windowsHide: true });
      await once(this.child, "spawn");
      return this.child;
    };
    const options: LanguageClientOptions = {
      documentSelector: SOURCE_SCHEMES.map((scheme) => ({ scheme, language: "sysy" })),
      outputChannel: log,
      // So that the first diagnostics obey them. The server registers for later changes.
      initializationOptions: () => {
        const settings = workspace.getConfiguration("sysy");
        return Object.fromEntries(SERVER_SETTINGS.map((name) => [name, settings.get(name)]));
      },
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => {
          // Later, so that the client has given up its commands before the next one registers them.
          if (this.isUp) setTimeout(onDeath);
          this.isUp = false;
          return { action: CloseAction.DoNotRestart, message: l10n.t("The connection closed."), handled: true };
        },
      },
      middleware: {
        provideCompletionItem: async (document, position, context, token, next) => {
          const found = await next(document, position, context, token);
          if (found) askForSignatureHelp(found);
          return found;
        },
        provideCodeLenses: async (document, token, next) => {
          const lenses = await next(document, token);
          return lenses && withRunLenses(document, lenses);
        },
        executeCommand: (command, args, next) => {
          // The server cannot save a setting.
          if (command === "sysy.setDialect") return switchDialect(Uri.parse(args[0].uri), args[0].dialect);
          // Lenses and code actions open the linked view, not the file that the server would write.
          return command === "sysy.showAsm"
            ? commands.executeCommand("sysy.showAssembly", Uri.parse(args[0].uri), args[0].range?.start.line)
            : next(command, args);
        },
      },
    };
    this.client = new QuietClient("sysy", "SysY", launch, options);
  }

  async start(): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const timeout = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error(l10n.t("no answer in {0} seconds", START_SECONDS))), START_SECONDS * 1000);
    });
    try {
      await Promise.race([this.client.start(), timeout]);
      this.isUp = true;
    } finally {
      clearTimeout(timer);
    }
  }

  async stop(): Promise<void> {
    this.isUp = false;
    const wasRunning = this.client.isRunning();
    if (wasRunning) await this.client.stop().catch((error) => this.client.error(reasonOf(error)));
    // A server that was asked to exit gets time to remove its temporary files.
    setTimeout(() => this.child?.kill("SIGKILL"), wasRunning ? 2000 : 0).unref();
  }
}
