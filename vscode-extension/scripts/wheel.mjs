// Builds the server's wheel into dist/, from where the extension installs it.
import { spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";

const python = process.env.PYTHON ?? (process.platform === "win32" ? "python" : "python3");

for (const name of readdirSync("dist")) {
  if (name.endsWith(".whl")) rmSync(`dist/${name}`);
}
const pip = spawnSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "dist", ".."], { stdio: "inherit" });
if (pip.status !== 0) {
  console.error(`Cannot build the wheel with ${python}. Set PYTHON to a Python 3.11 or newer that has pip.`);
  process.exit(1);
}
