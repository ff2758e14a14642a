import { commands, type ExtensionContext, window, workspace } from "vscode";
import { treatAsSysy } from "./association";
import { registerDebugger } from "./debug/register";
import { warnOfMisreadSources } from "./encoding";
import { registerGraphs } from "./graphs/register";
import { pickWheels } from "./launch/install";
import { Supervisor } from "./launch/supervisor";
import { Passes } from "./passes";
import { MODES } from "./run/modes";
import { Profiles } from "./run/profiles";
import { Runner } from "./run/runner";
import { TestingView } from "./testing/view";
import { registerViews } from "./views/register";

let supervisor: Supervisor | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("SysY", { log: true });
  const server = (supervisor = new Supervisor(context, log));
  const passes = new Passes(server);
  const profiles = new Profiles();
  const runner = new Runner(server, profiles);
  context.subscriptions.push(
    log,
    server,
    passes,
    profiles,
    runner,
    new TestingView(server, context.storageUri ?? context.globalStorageUri),
    registerDebugger(server),
    warnOfMisreadSources(),
    ...MODES.map((mode) => commands.registerCommand(mode.command, (uri) => runner.run(mode, uri))),
    commands.registerCommand("sysy.stop", () => runner.stop()),
    commands.registerCommand("sysy.showPasses", (uri) => passes.pick(uri)),
    commands.registerCommand("sysy.restart", () => server.restart()),
    commands.registerCommand("sysy.install", () => server.install()),
    commands.registerCommand("sysy.installFromFolder", async () => {
      const wheels = await pickWheels();
      if (wheels) await server.install(wheels);
    }),
    commands.registerCommand("sysy.treatCAsSysy", () => treatAsSysy("*.c")),
    commands.registerCommand("sysy.treatTestfilesAsSysy", () => treatAsSysy("testfile*.txt")),
    workspace.onDidGrantWorkspaceTrust(() => hasSysy() && server.restart()),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("sysy.server.path")) void server.restart();
    }),
  );
  registerViews(context, server, profiles, log);
  registerGraphs(context, server);
  // A C file activates the extension too, for the check of its encoding, but it needs no server.
  const startForSysy = () => {
    if (!hasSysy()) return;
    waiting.dispose();
    void server.restart();
  };
  const waiting = workspace.onDidOpenTextDocument(startForSysy, undefined, context.subscriptions);
  startForSysy();
}

function hasSysy(): boolean {
  return workspace.textDocuments.some(({ languageId }) => languageId === "sysy");
}

export async function deactivate(): Promise<void> {
  await supervisor?.stop();
}
