// Debugging: the server's program is the adapter, and VS Code draws the rest.
import { commands, debug, DebugAdapterExecutable, Disposable, l10n, Uri, workspace } from "vscode";
import { languageFlags } from "../language";
import { saved } from "../run/files";
import { NO_SERVER, type Server } from "../server";
import { configurations, DEBUG_TYPE, launchOfEditor } from "./configuration";

export function registerDebugger(server: Server): Disposable {
  return Disposable.from(
    debug.registerDebugConfigurationProvider(DEBUG_TYPE, configurations),
    debug.registerDebugAdapterDescriptorFactory(DEBUG_TYPE, {
      // A restart comes here too. VS Code's own saving is off for SysY, since it would spoil a misread file.
      async createDebugAdapterDescriptor({ configuration }) {
        for (const file of [configuration.program, configuration.input].filter(Boolean)) {
          if (!(await saved(Uri.file(file)))) throw new Error(l10n.t("The debugger needs its files saved."));
        }
        const program = await server.program();
        if (!program) throw new Error(NO_SERVER);
        return new DebugAdapterExecutable(program, ["--dap", ...languageFlags()]);
      },
    }),
    commands.registerCommand("sysy.debug", async (target?: unknown) => {
      const launch = launchOfEditor(target);
      if (launch) await debug.startDebugging(workspace.getWorkspaceFolder(Uri.file(launch.program)), launch);
    }),
    commands.registerCommand("sysy.stepInstruction", () => stepByInstruction("stepIn")),
    commands.registerCommand("sysy.stepInstructionBack", () => stepByInstruction("stepBack")),
  );
}

/** VS Code's own commands step by instruction only in its Disassembly view. */
async function stepByInstruction(request: string): Promise<void> {
  const stopped = debug.activeStackItem;
  if (stopped?.session.type !== DEBUG_TYPE) return;
  await stopped.session.customRequest(request, { threadId: stopped.threadId, granularity: "instruction" });
}
