// Installing the bundled wheel into a virtual environment in the extension's storage.
import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { commands, type ExtensionContext, l10n, type LogOutputChannel, ProgressLocation, window } from "vscode";
import { pathSetting } from "./discovery";
import { plain, reasonOf, showFailure } from "./message";
import { pipInstall } from "./pip";
import { runner } from "./processes";
import { inVenv } from "./programs";
import { findPython } from "./python";
import { Storage } from "./storage";

export const FROM_FOLDER = { [l10n.t("Install from Folder")]: () => commands.executeCommand("sysy.installFromFolder") };

export async function pickWheels(): Promise<string | undefined> {
  const options = { title: l10n.t("The folder of wheels"), canSelectFolders: true, canSelectFiles: false };
  return (await window.showOpenDialog(options))?.[0]?.fsPath;
}

/** Whether the server was installed. The user has been told of a failure. */
export function installServer(context: ExtensionContext, log: LogOutputChannel, picked?: string): Thenable<boolean> {
  const options = { location: ProgressLocation.Notification, title: l10n.t("Installing the SysY server"), cancellable: true };
  return window.withProgress(options, async (progress, token) => {
    const abort = new AbortController();
    token.onCancellationRequested(() => abort.abort());
    const storage = new Storage(context);
    const run = runner(storage.folder, abort.signal, (line) => {
      log.info(line);
      if (/^\s*(Downloading|Installing) /.test(line)) progress.report({ message: plain(line.trim()) });
    });
    const setting = pathSetting("server.wheels");
    const wheels = picked ?? (setting && resolve(homedir(), setting));
    try {
      if (wheels && !existsSync(wheels)) throw new Error(l10n.t("there is no folder {0} (the setting sysy.server.wheels).", wheels));
      const wheel = await findWheel(context.asAbsolutePath("dist"));
      await storage.replace(async (venv) => {
        progress.report({ message: l10n.t("looking for Python") });
        const python = await findPython(run);
        progress.report({ message: l10n.t("making an environment") });
        const { isSuccess, lines } = await run(python, "-m", "venv", venv);
        if (!isSuccess) throw new Error(l10n.t("{0} could not make a virtual environment. {1}", python, lines.findLast(Boolean) ?? ""));
        progress.report({ message: l10n.t("fetching its libraries") });
        await pipInstall(run, inVenv(venv, "python"), wheel, wheels);
      });
      return true;
    } catch (error) {
      if (!abort.signal.aborted) showFailure(log, l10n.t("Cannot install the SysY server: {0}", reasonOf(error)), FROM_FOLDER);
      return false;
    }
  });
}

async function findWheel(folder: string): Promise<string> {
  const name = (await readdir(folder)).find((file) => file.endsWith(".whl"));
  if (!name) throw new Error(l10n.t("this build of the extension has no wheel."));
  return join(folder, name);
}
