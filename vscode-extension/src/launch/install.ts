// Installing the bundled wheel into a virtual environment in the extension's storage.
import { spawn } from "node:child_process";
import { mkdir, readdir, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { type ExtensionContext, type LogOutputChannel, ProgressLocation, window } from "vscode";
import { ownVenv } from "./discovery";
import { reasonOf, showFailure } from "./message";
import { inVenv, onPath } from "./programs";

type Run = (program: string, ...args: string[]) => Promise<void>;

const PYTHONS = ["py", "python3", "python", "python3.14", "python3.13", "python3.12", "python3.11"];

/** Whether the server was installed. The user has been told of a failure. */
export function installServer(context: ExtensionContext, log: LogOutputChannel): Thenable<boolean> {
  const options = { location: ProgressLocation.Notification, title: "Installing the SysY server", cancellable: true };
  return window.withProgress(options, async (progress, token) => {
    const abort = new AbortController();
    token.onCancellationRequested(() => abort.abort());
    const venv = ownVenv(context);
    const versions = dirname(venv);
    const run = runner(versions, log, abort.signal);
    try {
      const wheel = await findWheel(context.asAbsolutePath("dist"));
      await mkdir(versions, { recursive: true });
      progress.report({ message: "looking for Python" });
      const python = await findPython(run);
      progress.report({ message: "making an environment" });
      await run(python, "-m", "venv", venv);
      progress.report({ message: "fetching its libraries" });
      const flags = ["--force-reinstall", "--no-input", "--disable-pip-version-check"];
      await run(inVenv(venv, "python"), "-m", "pip", "install", ...flags, wheel);
    } catch (error) {
      if (!abort.signal.aborted) showFailure(log, `Cannot install the SysY server: ${reasonOf(error)}`);
      return false;
    }
    for (const old of (await readdir(versions)).filter((name) => name !== basename(venv))) {
      await rm(join(versions, old), { recursive: true, force: true }).catch((error) => log.warn(reasonOf(error)));
    }
    return true;
  });
}

async function findWheel(folder: string): Promise<string> {
  const name = (await readdir(folder)).find((file) => file.endsWith(".whl"));
  if (!name) throw new Error("this build of the extension has no wheel.");
  return join(folder, name);
}

async function findPython(run: Run): Promise<string> {
  let problem = "no Python 3.11 or newer is on PATH. Install one, then restart VS Code.";
  for (const python of PYTHONS.flatMap(onPath)) {
    try {
      await run(python, "-c", "import sys; sys.exit(sys.version_info < (3, 11))");
      problem = `${python} cannot make virtual environments. On Debian or Ubuntu, install python3-venv.`;
      await run(python, "-c", "import ensurepip, venv");
      return python;
    } catch {
      continue;
    }
  }
  throw new Error(problem);
}

/** Programs run without a shell, in the user's environment, so pip's own settings apply. */
function runner(cwd: string, log: LogOutputChannel, signal: AbortSignal): Run {
  return (program, ...args) =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      log.info([program, ...args].join(" "));
      const child = spawn(program, args, { cwd, signal, stdio: ["ignore", "pipe", "pipe"], windowsHide: true });
      let output = "";
      for (const stream of [child.stdout, child.stderr]) {
        stream.setEncoding("utf8").on("data", (text: string) => {
          output += text;
          log.info(text.trimEnd());
        });
      }
      child.on("error", reject);
      child.on("close", (code) => {
        if (code === 0) return resolve();
        const lines = output.trim().split(/\r?\n/);
        const cause = lines.findLast((line) => /^error/i.test(line)) ?? lines.at(-1);
        reject(new Error(cause || `${program} failed.`));
      });
    });
}
