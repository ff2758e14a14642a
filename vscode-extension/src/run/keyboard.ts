// What a terminal's driver does with keys: it echoes them, and hands over one line at a time.

export interface Listener {
  echo(text: string): void;
  input(text: string): void;
  endOfInput(): void;
}

// Arrows and function keys, which a line without history has no use for.
// oxlint-disable-next-line no-control-regex
const ESCAPES = /\x1b(\[[0-?]*[ -/]*[@-~]|O.|.)?/g;
const CTRL_D = "\x04";
const CTRL_U = "\x15";
const ERASE = "\b \b";

export class Keyboard {
  private line: string[] = [];
  private hasEnded = false;

  constructor(private readonly listener: Listener) {}

  type(keys: string): void {
    let echo = "";
    for (const key of keys.replace(ESCAPES, "").replace(/\r\n?/g, "\n")) {
      if (!this.hasEnded) echo += this.press(key);
    }
    this.listener.echo(echo);
  }

  /** Gives the key's echo. */
  private press(key: string): string {
    if (key === "\x7f" || key === "\b") return this.line.pop() ? ERASE : "";
    if (key === CTRL_U) return ERASE.repeat(this.line.splice(0).length);
    if (key === CTRL_D) {
      this.hasEnded = this.line.length === 0;
      if (this.hasEnded) this.listener.endOfInput();
      else this.send();
      return "";
    }
    if (key < " " && key !== "\n" && key !== "\t") return "";
    this.line.push(key);
    if (key === "\n") this.send();
    // One column for a tab, so that erasing it is right.
    return key === "\t" ? " " : key;
  }

  private send(): void {
    this.listener.input(this.line.splice(0).join(""));
  }
}
