// Tells the server what each source holds on disk, since the server itself reads no file.
import { Disposable, type LogOutputChannel, type TextDocument, workspace } from "vscode";
import type { Server } from "../server";
import { isSource } from "../source";

export class SavedTexts {
  private readonly subscriptions: Disposable;

  constructor(
    private readonly server: Server,
    private readonly log: LogOutputChannel,
  ) {
    const send = (document: TextDocument) => void this.send(document);
    this.subscriptions = Disposable.from(
      server.onDidStart(() => workspace.textDocuments.forEach(send)),
      workspace.onDidOpenTextDocument(send),
      workspace.onDidSaveTextDocument(send),
      // Another program may have changed the file.
      workspace.onDidChangeTextDocument(({ document }) => document.isDirty || send(document)),
    );
  }

  /** Returns whether there is a saved text, and the server now has it. */
  async send(document: TextDocument): Promise<boolean> {
    if (!isSource(document) || document.isUntitled || !this.server.isRunning) return false;
    try {
      const text = await workspace.decode(await workspace.fs.readFile(document.uri), { encoding: document.encoding });
      await this.server.request("sysy/setSaved", { textDocument: { uri: this.server.uriOf(document) }, text });
      return true;
    } catch (error) {
      this.log.warn(`cannot give the server the saved text of ${document.uri}: ${error}`);
      return false;
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
