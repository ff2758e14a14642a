// VS Code's Testing view, for the test folders of the workspace.
import { relative } from "node:path";
import {
  type CancellationToken,
  commands,
  Disposable,
  l10n,
  type TestItem,
  TestMessage,
  type TestRun,
  TestRunProfileKind,
  type TestRunRequest,
  tests,
  type Uri,
  window,
  workspace,
  type WorkspaceFolder,
} from "vscode";
import { debugAssemblyOf } from "../debug/failures";
import { plain, reasonOf } from "../launch/message";
import { NO_SERVER, type Server } from "../server";
import { TestCommand } from "./command";
import { showVerdict } from "./results";
import { itemsOf, programsIn, showError, showTests } from "./tree";

/** Results show after each batch. It also keeps the command line within Windows' limit. */
const BATCH = 24;
/** A whole folder of tests may appear at once, and one listing should cover it. */
const QUIET_MILLISECONDS = 500;
const TEST_FILES = "**/{*.sy,*.sysy,*.c,*.out,*.xz,*.gz,testfile*.txt,output*.txt,ans*.txt}";

/** The flags that choose a compiler. It throws if that compiler cannot be used. */
type Flags = (folder: WorkspaceFolder) => string[];

export class TestingView {
  private readonly controller = tests.createTestController("sysy", "SysY");
  private readonly subscriptions: Disposable[] = [this.controller];
  private timer: NodeJS.Timeout | undefined;
  private listing: Promise<void> | undefined;

  constructor(
    private readonly server: Server,
    private readonly storage: Uri,
  ) {
    const { controller } = this;
    controller.refreshHandler = async () => {
      if (await server.program()) await this.refresh();
    };
    // A C file activates the extension too, but a folder of plain C is not searched.
    controller.resolveHandler = async () => {
      if ((await workspace.findFiles("**/{*.sy,*.sysy,*.sysu.c,testfile*.txt}", undefined, 1)).length > 0 || server.isRunning) await this.refresh();
    };
    const profile = (label: string, flags: Flags, isDefault: boolean) =>
      controller.createRunProfile(label, TestRunProfileKind.Run, (request, token) => this.run(request, flags, token), isDefault);
    profile(l10n.t("Our Compiler"), () => [], true);
    profile(l10n.t("Your Compiler"), usersCompiler, false).configureHandler = () =>
      void commands.executeCommand("workbench.action.openWorkspaceSettings", { query: "sysy.test" });
    controller.createRunProfile(l10n.t("Your Compiler's Assembly"), TestRunProfileKind.Debug, (request) =>
      this.debug(programsIn(request.include ?? itemsOf(controller.items), request.exclude ?? [])),
    );

    const watcher = workspace.createFileSystemWatcher(TEST_FILES, false, true, false);
    const refreshSoon = () => {
      clearTimeout(this.timer);
      if (this.listing) this.timer = setTimeout(() => void this.refresh(), QUIET_MILLISECONDS);
    };
    this.subscriptions.push(
      commands.registerCommand("sysy.debugAssembly", ({ test }: { test: TestItem }) => this.debug([test])),
      watcher,
      watcher.onDidCreate(refreshSoon),
      watcher.onDidDelete(refreshSoon),
      server.onDidStart(refreshSoon),
      workspace.onDidChangeWorkspaceFolders(({ removed }) => {
        for (const folder of removed) showTests(controller, folder, []);
        refreshSoon();
      }),
    );
  }

  dispose(): void {
    clearTimeout(this.timer);
    Disposable.from(...this.subscriptions).dispose();
  }

  /** One listing waits for the one before, so that an old answer never replaces a new one. */
  private refresh(): Promise<void> {
    return (this.listing = (this.listing ?? Promise.resolve()).then(() => this.list()));
  }

  private async list(): Promise<void> {
    const program = await this.server.programIfAny();
    if (!program) return;
    for (const folder of workspace.workspaceFolders ?? []) {
      try {
        const listed = await new TestCommand(program, folder).list();
        showTests(this.controller, folder, listed.map(({ file }) => file));
      } catch (error) {
        showError(this.controller, folder, (error as Error).message);
      }
    }
  }

  private async run(request: TestRunRequest, flags: Flags, token: CancellationToken): Promise<void> {
    const run = this.controller.createTestRun(request);
    try {
      await this.listing;
      const items = programsIn(request.include ?? itemsOf(this.controller.items), request.exclude ?? []);
      for (const item of items) run.enqueued(item);
      for (const folder of workspace.workspaceFolders ?? []) {
        const own = items.filter((item) => rootOf(item).id === folder.uri.toString());
        if (own.length > 0) await this.runFolder(run, folder, own, flags, token);
      }
    } finally {
      run.end();
    }
  }

  private async debug([item, ...others]: TestItem[]): Promise<void> {
    try {
      const folder = item && workspace.workspaceFolders?.find(({ uri }) => uri.toString() === rootOf(item).id);
      if (!folder || others.length > 0) throw new Error(l10n.t("Choose one test to debug."));
      const flags = usersCompiler(folder);
      const program = await this.server.program();
      if (!program) throw new Error(NO_SERVER);
      const file = relative(folder.uri.fsPath, item.uri!.fsPath);
      await debugAssemblyOf(file, new TestCommand(program, folder), flags, folder, this.storage);
    } catch (error) {
      void window.showErrorMessage(plain(reasonOf(error)));
    }
  }

  private async runFolder(run: TestRun, folder: WorkspaceFolder, items: TestItem[], flags: Flags, token: CancellationToken) {
    const waiting = new Map(items.map((item) => [relative(folder.uri.fsPath, item.uri!.fsPath), item]));
    const files = [...waiting.keys()];
    try {
      const program = await this.server.program();
      if (!program) throw new Error(NO_SERVER);
      const command = new TestCommand(program, folder);
      while (files.length > 0 && !token.isCancellationRequested) {
        const batch = files.splice(0, BATCH);
        for (const file of batch) run.started(waiting.get(file)!);
        for (const test of await command.judge(batch, flags(folder), token)) {
          const item = waiting.get(test.file);
          if (item) showVerdict(run, item, test);
          waiting.delete(test.file);
        }
      }
    } catch (error) {
      // A wrong call, such as a compiler that is not there, would fail every test that is left.
      const { message } = error as Error;
      run.appendOutput(`${message}\n`.replaceAll("\n", "\r\n"));
      for (const item of waiting.values()) run.errored(item, new TestMessage(message));
    }
  }
}

function rootOf(item: TestItem): TestItem {
  return item.parent ? rootOf(item.parent) : item;
}

function usersCompiler(folder: WorkspaceFolder): string[] {
  if (!workspace.isTrusted) throw new Error(l10n.t("Your compiler runs only in a trusted workspace."));
  const settings = workspace.getConfiguration("sysy.test", folder);
  const compiler = settings.get("compiler", "").trim();
  if (!compiler) throw new Error(l10n.t('Set "sysy.test.compiler" to a command such as ./mycc -S -o {asm} {src}'));
  return [`--compiler=${compiler}`, `--target=${settings.get("target", "rv64")}`];
}
