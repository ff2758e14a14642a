// "Show Passes": a list of the passes that changed a function, each opened as a diff.
import { commands, Disposable, languages, ProgressLocation, Uri, window, workspace } from "vscode";
import { NO_SERVER, type Server } from "./server";
import { columnBeside, sourceEditor } from "./source";

const SCHEME = "sysy-pass";

interface Trace {
  function: string;
  passes: { name: string; before: string; after: string }[];
}

export class Passes {
  private readonly texts = new Map<string, string>();
  private readonly subscriptions: Disposable;
  private serial = 0;

  constructor(private readonly server: Server) {
    this.subscriptions = Disposable.from(
      workspace.registerTextDocumentContentProvider(SCHEME, {
        provideTextDocumentContent: (uri) => this.texts.get(uri.toString()),
      }),
      // A change of language fires this too, for a document that stays open.
      workspace.onDidCloseTextDocument(({ isClosed, uri }) => isClosed && this.texts.delete(uri.toString())),
    );
  }

  async pick(target?: unknown): Promise<void> {
    const editor = sourceEditor(target);
    if (!editor) return;
    const { line, character } = editor.selection.active;
    const params = { textDocument: { uri: this.server.uriOf(editor.document) }, position: { line, character } };
    const trace = await window.withProgress({ location: ProgressLocation.Window, title: "Running the passes" }, () =>
      this.server.request<Trace>("sysy/passes", params),
    );
    if (!trace?.passes.length) {
      const advice = this.server.isRunning ? "To see passes, put the cursor in a function of a program without errors." : NO_SERVER;
      void window.showInformationMessage(trace ? `No pass changed ${trace.function}.` : advice);
      return;
    }
    const items = trace.passes.map((pass) => ({
      label: pass.name,
      description: `${countLines(pass.before)} → ${countLines(pass.after)} lines`,
      pass,
    }));
    const picked = await window.showQuickPick(items, { placeHolder: `Passes that changed ${trace.function}, in order` });
    if (!picked) return;
    const before = await this.open("before", picked.pass.before);
    const after = await this.open("after", picked.pass.after);
    const title = `${trace.function}: ${picked.pass.name}`;
    await commands.executeCommand("vscode.diff", before, after, title, { viewColumn: columnBeside(editor) });
  }

  private async open(name: string, text: string): Promise<Uri> {
    const uri = Uri.from({ scheme: SCHEME, path: `/${name}`, query: String(this.serial++) });
    this.texts.set(uri.toString(), text);
    await languages.setTextDocumentLanguage(await workspace.openTextDocument(uri), "sysy-stage");
    return uri;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}

function countLines(text: string): number {
  return text.trimEnd().split("\n").length;
}
