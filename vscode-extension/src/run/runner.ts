// Runs a source with the server's program. A new run replaces the one before.
import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { commands, l10n, Uri } from "vscode";
import { dialectFlags } from "../dialect";
import { languageFlags } from "../language";
import type { Server } from "../server";
import { fileName, sourceEditor } from "../source";
import { Faults } from "./faults";
import { inputOf, saved } from "./files";
import type { Mode } from "./modes";
import { describeCount, type Profiles, type Report } from "./profiles";
import { RunTerminal } from "./terminal";

const LISTED = 5;

export class Runner {
  private terminal: RunTerminal | undefined;
  private readonly faults = new Faults();

  constructor(
    private readonly server: Server,
    private readonly profiles: Profiles,
  ) {}

  async run(mode: Mode, target?: unknown): Promise<void> {
    const editor = sourceEditor(target);
    const document = editor?.document;
    const program = document && (await this.server.program());
    if (!document || !program) return;
    const input = document.isUntitled ? undefined : inputOf(document.uri.fsPath);
    if (!(await saved(document.uri)) || (input && !(await saved(Uri.file(input))))) return;
    const [version, text] = [document.version, document.getText()];
    if (mode.isProfile) this.profiles.drop(document);
    this.faults.drop(document);
    const scratch = await mkdtemp(join(tmpdir(), "sysy-run-"));
    try {
      const source = document.isUntitled ? join(scratch, "untitled.sy") : document.uri.fsPath;
      if (document.isUntitled) await writeFile(source, text);
      const reportFile = join(scratch, "profile.json");
      const faultFile = join(scratch, "fault.json");
      const args = [
        ...mode.flags,
        ...languageFlags(),
        ...dialectFlags(document.uri),
        ...(mode.isProfile ? ["-o", reportFile] : []),
        ...(input ? ["--input", input] : []),
        "--fault-report",
        faultFile,
        "--",
        basename(source),
      ];
      const title = `${mode.title} ${fileName(document.uri)}`;
      const heading = input ? `${title} < ${basename(input)}` : l10n.t("{0} (type its input; Ctrl+D ends that, Ctrl+C stops)", title);
      this.terminal?.dispose();
      const terminal = (this.terminal = new RunTerminal(title, !input));
      showAsRunning(true);
      const code = await terminal.run(heading, program, args, dirname(source)).finally(() => {
        if (this.terminal === terminal) showAsRunning(false);
      });
      if (this.terminal !== terminal) return;
      // A profile exits with 0 whatever `main` returns.
      if (code !== undefined && (code !== 0 || !mode.isProfile)) terminal.note(l10n.t("Exit code {0}", code));
      // A program with errors leaves no report, and the terminal has said why.
      if (existsSync(reportFile)) {
        const report: Report = JSON.parse(await readFile(reportFile, "utf8"));
        terminal.note(...summarise(report, code !== 0));
        this.profiles.keep(document, version, report);
      }
      if (existsSync(faultFile)) {
        await this.faults.show(document, version, JSON.parse(await readFile(faultFile, "utf8")), editor.viewColumn);
      }
    } finally {
      await rm(scratch, { recursive: true, force: true, maxRetries: 5 });
    }
  }

  stop(): void {
    this.terminal?.stop();
  }

  dispose(): void {
    this.terminal?.dispose();
    this.faults.dispose();
  }
}

/** The Stop command, its button and its key exist only while a program runs. */
function showAsRunning(isRunning: boolean): void {
  void commands.executeCommand("setContext", "sysy.isRunning", isRunning);
}

function summarise({ total, functions, lines }: Report, isPartial: boolean): string[] {
  const rows = [
    ...functions.slice(0, LISTED),
    ...lines.slice(0, LISTED).map(({ line, count }) => ({ name: l10n.t("line {0}", line), count })),
  ];
  const amount = total === 1 ? l10n.t("1 instruction") : l10n.t("{0} instructions", total.toLocaleString("en"));
  const width = Math.max(...rows.map(({ name }) => columnsOf(name)));
  return [
    isPartial
      ? l10n.t("{0} executed so far. The hottest functions and lines:", amount)
      : l10n.t("{0} executed. The hottest functions and lines:", amount),
    ...rows.map(({ name, count }) => `  ${name}${" ".repeat(width - columnsOf(name))}  ${describeCount(count, total)}`),
  ];
}

/** A Chinese character takes two columns of a terminal. */
function columnsOf(text: string): number {
  return text.replace(/\p{Script=Han}/gu, "  ").length;
}
