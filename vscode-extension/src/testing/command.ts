// Calls `sysy-lsp --test`. It alone knows which programs are tests, and whether one passes.
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { type CancellationToken, l10n, type WorkspaceFolder } from "vscode";
import { dialectFlags } from "../dialect";
import { languageFlags } from "../language";
import { endTree, spawnTree } from "../launch/processes";
import { IS_WINDOWS } from "../launch/programs";

export interface Listed {
  /** Relative to the workspace folder. */
  file: string;
}

export interface Judged extends Listed {
  verdict: string;
  message: string;
  detail: string;
  line: number | null;
  /** The user's command, or null for our compiler. */
  compiler: string | null;
  assembly: string | null;
  assembly_line: number | null;
  expected: string | null;
  actual: string | null;
}

export class TestCommand {
  constructor(
    private readonly program: string,
    private readonly folder: WorkspaceFolder,
  ) {}

  list(): Promise<Listed[]> {
    return this.call(["--list", "."]);
  }

  judge(files: string[], flags: string[], token?: CancellationToken): Promise<Judged[]> {
    return this.call([...flags, ...dialectFlags(this.folder.uri), "--", ...files], token);
  }

  /** Throws what the command said, if it gave no report. */
  private async call<T>(args: string[], token?: CancellationToken): Promise<T[]> {
    const child = spawnTree(this.program, ["--test", "--output-format", "json", ...languageFlags(), ...args], this.folder.uri.fsPath);
    // Given the chance, the command ends the user's compiler, which has a process group of its own.
    const cancelling = token?.onCancellationRequested(() => (IS_WINDOWS ? endTree(child) : child.kill()));
    try {
      await once(child, "spawn");
      child.stdin.destroy();
      const [report, said] = await Promise.all([text(child.stdout), text(child.stderr)]);
      if (token?.isCancellationRequested) return [];
      if (!report) throw new Error(said.trim() || l10n.t("sysy-lsp ended without a report."));
      return JSON.parse(report).tests;
    } finally {
      cancelling?.dispose();
    }
  }
}
