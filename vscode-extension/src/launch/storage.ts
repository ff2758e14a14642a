// The environments in the extension's storage. Each install makes a new one, so a failure leaves the last
// one whole, and nothing is replaced while another window runs it, which Windows would refuse.
import { existsSync, readFileSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { ExtensionContext } from "vscode";

export class Storage {
  readonly folder: string;
  /** Names the environment in use, which is this version's own, so that an update never talks to an older server. */
  private readonly pointer: string;
  private readonly prefix: string;

  constructor(context: ExtensionContext) {
    this.folder = join(context.globalStorageUri.fsPath, "server");
    this.pointer = join(this.folder, "current");
    this.prefix = `${context.extension.packageJSON.version}-`;
  }

  get venv(): string | undefined {
    const name = this.named();
    return name.startsWith(this.prefix) ? join(this.folder, name) : undefined;
  }

  /** Has `fill` make an environment, and puts it in use. The one before stays, for other windows. */
  async replace(fill: (venv: string) => Promise<void>): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    const older = await readdir(this.folder);
    const venv = await mkdtemp(join(this.folder, this.prefix));
    try {
      await fill(venv);
    } catch (error) {
      await discard(venv);
      throw error;
    }
    const kept = [basename(this.pointer), this.named()];
    await writeFile(this.pointer, basename(venv));
    for (const name of older) if (!kept.includes(name)) await discard(join(this.folder, name));
  }

  private named(): string {
    return existsSync(this.pointer) ? readFileSync(this.pointer, "utf8") : "";
  }
}

/** What cannot be removed now goes at the next install. */
async function discard(venv: string): Promise<void> {
  await rm(venv, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
}
