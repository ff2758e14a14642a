// Running other programs, without a shell and in the user's environment.
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { IS_WINDOWS } from "./programs";

export interface Outcome {
  isSuccess: boolean;
  lines: string[];
}

export type Run = (program: string, ...args: string[]) => Promise<Outcome>;

/** In a group of its own, so that `endTree` reaches the processes that it starts. */
export function spawnTree(program: string, args: string[], cwd: string) {
  // To a pipe, Python on Windows would write in the system's code page.
  const env = { ...process.env, PYTHONIOENCODING: "utf-8" };
  return spawn(program, args, { cwd, env, detached: !IS_WINDOWS, windowsHide: true });
}

export function endTree({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  if (IS_WINDOWS) {
    const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
    execFile(taskkill, ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
    return;
  }
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // It has just ended by itself.
  }
}

/** Runs programs to their end, with no input. A run throws only once `signal` has aborted it. */
export function runner(cwd: string, signal: AbortSignal, onLine: (line: string) => void): Run {
  return async (program, ...args) => {
    signal.throwIfAborted();
    onLine([program, ...args].join(" "));
    const lines: string[] = [];
    const keep = (line: string) => {
      lines.push(line);
      onLine(line);
    };
    let end: (() => void) | undefined;
    const finish = async () => {
      const child = spawnTree(program, args, cwd);
      signal.addEventListener("abort", (end = () => endTree(child)));
      await once(child, "spawn");
      child.stdin.destroy();
      for (const input of [child.stdout, child.stderr]) createInterface({ input }).on("line", keep);
      return (await once(child, "close"))[0];
    };
    const code = await finish().catch((error) => keep(String(error)));
    if (end) signal.removeEventListener("abort", end);
    signal.throwIfAborted();
    return { isSuccess: code === 0, lines };
  };
}
