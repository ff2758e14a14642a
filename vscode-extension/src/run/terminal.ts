// A terminal for one run of one program. VS Code's own would close with the program, or as a task
// would expand `${…}` in file names and call a quick exit with a code "failed to launch".
import type { ChildProcess } from "node:child_process";
import { EventEmitter, l10n, type Terminal, ThemeIcon, window } from "vscode";
import { endTree, spawnTree } from "../launch/processes";
import { IS_WINDOWS } from "../launch/programs";
import { Keyboard } from "./keyboard";

const CTRL_C = "\x03";
const ESCAPE = "\x1b";
/** The terminal answers this question only when it has taken in all that was written before it. */
const STATUS_QUESTION = `${ESCAPE}[5n`;
const STATUS_ANSWER = `${ESCAPE}[0n`;
/** After this many characters, the program waits for the terminal, so that no backlog can grow. */
const MOST_UNANSWERED = 16_000;
/** A program can put the terminal in a state in which it gives no answer. */
const ANSWER_MS = 2000;
/** How long a program that was asked to stop gets to write its profile. */
const STOPPING_MS = 15_000;

export class RunTerminal {
  private readonly written = new EventEmitter<string>();
  private readonly terminal: Terminal;
  /** Text written before VS Code listens would be lost. */
  private readonly ready: Promise<void>;
  private child: ChildProcess | undefined;
  private keyboard: Keyboard | undefined;
  private unanswered = 0;
  private answerTimer: NodeJS.Timeout | undefined;
  private isStopped = false;
  private isMidLine = false;
  private isMidMessage = false;

  constructor(name: string, takeFocus: boolean) {
    let open!: () => void;
    this.ready = new Promise((resolve) => (open = resolve));
    const pty = {
      onDidWrite: this.written.event,
      open,
      close: () => {
        this.kill();
        open();
      },
      handleInput: (keys: string) => {
        if (keys.includes(STATUS_ANSWER)) this.resume();
        if (keys.includes(CTRL_C)) this.stop();
        else this.keyboard?.type(keys);
      },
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
    child.stdout.setEncoding("utf8").on("data", (text: string) => this.isStopped || this.relay(text));
    child.stderr.setEncoding("utf8").on("data", (text: string) => this.complain(text));
    const ending = await new Promise<number | string>((resolve) => {
      child.on("error", (error) => resolve(l10n.t("Cannot run {0}: {1}", program, error.message)));
      child.on("close", (code, signal) => resolve(code ?? l10n.t("Ended by {0}", String(signal))));
    });
    this.child = this.keyboard = undefined;
    if (typeof ending === "number" && !this.isStopped) return ending;
    this.note(this.isStopped ? l10n.t("Stopped") : String(ending));
    return undefined;
  }

  /** Writes lines of our own in cyan, with no control character of a file's name. */
  note(...lines: string[]): void {
    const text = lines.map((line) => `\x1b[0;36m${line.replace(/\p{Cc}/gu, "\ufffd")}\x1b[0m\n`).join("");
    this.write(this.isMidLine ? `\n${text}` : text);
  }

  private relay(text: string): void {
    this.unanswered += text.length;
    if (this.unanswered < MOST_UNANSWERED) return this.write(text);
    this.child?.stdout?.pause();
    clearTimeout(this.answerTimer);
    this.answerTimer = setTimeout(() => this.resume(), ANSWER_MS);
    // The text may end in the middle of an escape sequence, which the question must not split.
    const cut = text.includes(ESCAPE) ? text.lastIndexOf(ESCAPE) : text.length;
    this.write(text.slice(0, cut));
    this.written.fire(STATUS_QUESTION);
    this.write(text.slice(cut));
  }

  /** A message starts on a line of its own, even if the program's output has no newline. */
  private complain(text: string): void {
    this.write(this.isMidLine && !this.isMidMessage && !text.startsWith("\n") ? `\n${text}` : text);
    this.isMidMessage = this.isMidLine;
  }

  private resume(): void {
    clearTimeout(this.answerTimer);
    this.unanswered = 0;
    this.child?.stdout?.resume();
  }

  private write(text: string): void {
    if (!text) return;
    this.isMidLine = !text.endsWith("\n");
    this.written.fire(text.replaceAll("\n", "\r\n"));
  }

  /** Asks the program to end, and drops the output that is not yet shown. Asking twice ends it by force. */
  stop(): void {
    // Windows has no signal that a process without a console could catch.
    if (this.isStopped || IS_WINDOWS) return this.kill();
    this.isStopped = true;
    this.resume();
    this.child?.kill("SIGTERM");
    setTimeout(() => this.kill(), STOPPING_MS).unref();
  }

  private kill(): void {
    this.isStopped = true;
    this.resume();
    if (this.child) endTree(this.child);
  }

  dispose(): void {
    this.kill();
    this.terminal.dispose();
    this.written.dispose();
  }
}
