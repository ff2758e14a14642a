// What is said of each Python that cannot hold the server, and that a cancelled install leaves nothing running.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { buildSync } from "esbuild";

const contents = 'export * from "./src/launch/python"; export * from "./src/launch/processes";';
const options = { bundle: true, format: "esm", platform: "node", write: false, alias: { vscode: "./test/vscode.mjs" } };
const [bundle] = buildSync({ stdin: { contents, resolveDir: "." }, ...options }).outputFiles;
const { findPython, runner } = await import(`data:text/javascript,${encodeURIComponent(bundle.text)}`);

const PYTHON = execFileSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" }).trim();
const scratch = mkdtempSync(join(tmpdir(), "sysy-python-"));
const run = runner(scratch, new AbortController().signal, () => {});
after(() => rmSync(scratch, { recursive: true }));

/** A folder with a real Python that runs `change` first. */
function folderWith(name, change) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "python3"), `#!/bin/sh\nexec "${PYTHON}" -c "import sys; ${change}; $2"\n`, { mode: 0o755 });
  return folder;
}

const FAULTS = [
  [folderWith("old", "sys.version_info = (3, 9, 6)"), /old\/python3 is only Python 3\.9\./],
  [folderWith("narrow", "sys.maxsize = 2**31 - 1"), /narrow\/python3 is a 32-bit Python/],
  [folderWith("debian", "sys.path.clear()"), /debian\/python3 cannot make virtual .* python3-venv/],
  [folderWith("WindowsApps", "sys.exit(49)"), /WindowsApps\/python3 is only a shortcut to the Microsoft Store/],
  [folderWith("broken", "sys.exit(1)"), /broken\/python3 does not run/],
  [scratch, /There is no Python on PATH/],
];

for (const [folder, message] of FAULTS) {
  test(message.source, async () => {
    process.env.PATH = folder;
    await assert.rejects(findPython(run), message);
  });
}

test("a good Python is found after all of those", async () => {
  const good = folderWith("好 one", "pass");
  process.env.PATH = [...FAULTS.map(([folder]) => folder), good].join(delimiter);
  assert.equal(await findPython(run), join(good, "python3"));
});

test("a program that cannot start is a failure", async () => {
  const { isSuccess, lines } = await run(join(scratch, "absent"));
  assert.equal(isSuccess, false);
  assert.match(lines.at(-1), /ENOENT/);
});

test("output is read as UTF-8, whatever the system's encoding", async () => {
  process.env.PYTHONIOENCODING = "gbk";
  assert.deepEqual((await run(PYTHON, "-c", "print('课程')")).lines, ["课程"]);
});

test("cancelling ends the program's children too", { timeout: 30_000 }, async () => {
  const abort = new AbortController();
  // The child holds the pipes open, so the run ends only when it does.
  const child = "print('started', flush=True); import time; time.sleep(60)";
  const parent = "import subprocess, sys; subprocess.run([sys.executable, '-c', sys.argv[1]])";
  const cancelled = runner(scratch, abort.signal, (line) => line === "started" && abort.abort());
  await assert.rejects(cancelled(PYTHON, "-c", parent, child), { name: "AbortError" });
});
