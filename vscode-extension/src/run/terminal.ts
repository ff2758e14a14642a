// A terminal for one run of one program. VS Code's own would close with the program, or as a task
// would expand `${…}` in file names and call a quick exit with a code "failed to launch".
import type { ChildProcess } from "node:child_process";
import type { Readable } from "node:stream";
import { EventEmitter, type Terminal, ThemeIcon, window } from "vscode";
import { endTree, spawnTree } from "../launch/processes";
import { Keyboard } from "./keyboard";

const CTRL_C = "\x03";
/** A program that prints for ever must not bury the editor. */
const CHARACTERS_PER_MS = 2000;

export class RunTerminal {
  private readonly written = new EventEmitter<string>();
  private readonly terminal: Terminal;
  /** Text written before VS Code listens would be lost. */
  private readonly ready: Promise<void>;
  private child: ChildProcess | undefined;
  private keyboard: Keyboard | undefined;
  private isStopped = false;
  private isMidLine = false;

  constructor(name: string, takeFocus: boolean) {
    let open!: () => void;
    this.ready = new Promise((resolve) => (open = resolve));
    const pty = {
      onDidWrite: this.written.event,
      open,
      close: () => {
        this.stop();
        open();
      },
      handleInput: (keys: string) => (keys.includes(CTRL_C) ? this.stop() : this.keyboard?.type(keys)),
    };
    this.terminal = window.createTerminal({ name, pty, iconPath: new ThemeIcon("play"), isTransient: true });
    this.terminal.show(!takeFocus);
  }

  /** Runs the program to its end, without a shell. Gives its exit code, or says why it has none. */
  async run(heading: string, program: string, args: string[], cwd: string): Promise<number | undefined> {
    await this.ready;
    if (this.isStopped) return undefined;
    this.note(heading);
    const child = (this.child = spawnTree(program, args, cwd));
    child.stdin.on("error", () => (this.keyboard = undefined));
    this.keyboard = new Keyboard({
      echo: (text) => this.write(text),
      input: (text) => child.stdin.write(text),
      endOfInput: () => child.stdin.end(),
    });
    this.relay(child.stdout);
    this.relay(child.stderr);
    const ending = await new Promise<number | string>((resolve) => {
      child.on("error", (error) => resolve(`Cannot run ${program}: ${error.message}`));
      child.on("close", (code, signal) => resolve(code ?? `Ended by ${signal}`));
    });
    this.child = this.keyboard = undefined;
    if (typeof ending === "number" && !this.isStopped) return ending;
    this.note(this.isStopped ? "Stopped" : String(ending));
    return undefined;
  }

  /** Writes lines of our own in cyan, with no control character of a file's name. */
  note(...lines: string[]): void {
    const text = lines.map((line) => `\x1b[0;36m${line.replace(/\p{Cc}/gu, "\ufffd")}\x1b[0m\n`).join("");
    this.write(this.isMidLine ? `\n${text}` : text);
  }

  private relay(stream: Readable): void {
    stream.setEncoding("utf8").on("data", (text: string) => {
      this.write(text);
      if (text.length < CHARACTERS_PER_MS) return;
      stream.pause();
      setTimeout(() => stream.resume(), text.length / CHARACTERS_PER_MS);
    });
  }

  private write(text: string): void {
    if (!text) return;
    this.isMidLine = !text.endsWith("\n");
    this.written.fire(text.replaceAll("\n", "\r\n"));
  }

  private stop(): void {
    this.isStopped = true;
    if (this.child) endTree(this.child);
  }

  dispose(): void {
    this.stop();
    this.terminal.dispose();
    this.written.dispose();
  }
}
