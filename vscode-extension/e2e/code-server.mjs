// One code-server on the loopback interface, with its settings and extensions in a scratch folder.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { DEADLINE, until } from "./until.mjs";

const folders = (process.env.PATH ?? "").split(delimiter);

export function findProgram(name) {
  const found = folders.map((folder) => join(folder, name)).find(existsSync);
  if (!found) throw new Error(`These tests need \`${name}\` on PATH.`);
  return found;
}

export class CodeServer {
  #scratch = mkdtempSync(join(tmpdir(), "sysy-e2e-"));
  #child;
  workspace = join(this.#scratch, "课程 project");

  /** Replaces the settings of the machine that the extension runs on. */
  setMachineSettings(settings) {
    writeFileSync(join(this.#scratch, "data", "Machine", "settings.json"), JSON.stringify(settings));
  }

  /** Starts with `vsix` installed and `files` in the workspace, and gives the workbench's URL. */
  async start(vsix, files, settings, { environment = process.env, isTrusted = true }) {
    const program = findProgram("code-server");
    const data = join(this.#scratch, "data");
    mkdirSync(this.workspace);
    mkdirSync(join(data, "User"), { recursive: true });
    mkdirSync(join(data, "Machine"));
    this.setMachineSettings({});
    writeFileSync(join(data, "User", "settings.json"), JSON.stringify(settings));
    for (const [name, text] of Object.entries(files)) writeFileSync(join(this.workspace, name), text);

    const env = {
      ...environment,
      // The editor must find Python but no language server, as on a student's machine.
      PATH: folders.filter((folder) => !existsSync(join(folder, "sysy-lsp"))).join(delimiter),
      // Keeps VS Code from taking another PATH from a login shell.
      VSCODE_CLI: "1",
      EXTENSIONS_GALLERY: "{}",
      XDG_DATA_HOME: this.#scratch,
    };
    const places = [
      ["--config", join(this.#scratch, "config.yaml")],
      ["--user-data-dir", data],
      ["--extensions-dir", join(this.#scratch, "extensions")],
    ].flat();
    execFileSync(program, [...places, "--install-extension", vsix], { env, timeout: DEADLINE });

    const off = ["telemetry", "update-check", "proxy", "getting-started-override", ...(isTrusted ? ["workspace-trust"] : [])];
    const flags = ["--bind-addr", "127.0.0.1:0", "--auth", "none", ...off.map((name) => `--disable-${name}`)];
    this.#child = spawn(program, [...places, ...flags], { env, stdio: ["ignore", "pipe", "pipe"] });
    let log = "";
    for (const stream of [this.#child.stdout, this.#child.stderr]) stream.on("data", (text) => (log += text));
    const address = /http:\/\/127\.0\.0\.1:\d+/;
    await until("code-server to listen", () => log, address);
    return `${log.match(address)[0]}/?folder=${encodeURIComponent(this.workspace)}`;
  }

  /** This code-server's process and all that descend from it, parents first. */
  processes() {
    const all = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,args="], { encoding: "utf8" })
      .trim()
      .split("\n")
      .map((row) => row.match(/(\d+)\s+(\d+)\s*(.*)/))
      .map(([, id, parent, command]) => ({ id: Number(id), parent: Number(parent), command }));
    const family = all.filter(({ id }) => id === this.#child?.pid);
    for (const member of family) family.push(...all.filter(({ parent }) => parent === member.id));
    return family;
  }

  /** A process that has ended may stay listed, as a zombie. */
  isRunning(id) {
    return /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(id)], { encoding: "utf8" }).stdout.trim());
  }

  stop() {
    for (const { id } of this.processes()) {
      try {
        process.kill(id, "SIGKILL");
      } catch (error) {
        if (error.code !== "ESRCH") throw error;
      }
    }
    rmSync(this.#scratch, { recursive: true, force: true, maxRetries: 10 });
  }
}
