// Finding a Python that can hold the server.
import type { Run } from "./processes";
import { onPath } from "./programs";

const NAMES = ["py", "python3", "python", "python3.15", "python3.14", "python3.13", "python3.12", "python3.11"];

/** Python 2 must get as far as the version. */
const PROBE = [
  "import sys",
  "sys.version_info < (3, 11) and sys.exit('old %d.%d' % sys.version_info[:2])",
  "sys.maxsize < 2**32 and sys.exit('32-bit')",
  "import ensurepip, venv",
].join("; ");

/** The first that will do. If none will, the error says what is wrong with each. */
export async function findPython(run: Run): Promise<string> {
  const faults = new Map<string, string>();
  for (const python of new Set(NAMES.flatMap(onPath))) {
    const { isSuccess, lines } = await run(python, "-c", PROBE);
    if (isSuccess) return python;
    const fault = faultOf(python, lines.at(-1) ?? "");
    if (!faults.has(fault)) faults.set(fault, `${python} ${fault}.`);
  }
  const found = [...faults.values()].join(" ") || "There is no Python on PATH.";
  throw new Error(`it needs a 64-bit Python, 3.11 or newer. ${found} Restart VS Code after installing Python.`);
}

function faultOf(python: string, said: string): string {
  if (said.startsWith("old ")) return `is only Python ${said.slice(4)}`;
  if (said === "32-bit") return "is a 32-bit Python";
  if (/No module named '(ensurepip|venv)'/.test(said)) {
    return "cannot make virtual environments: on Debian or Ubuntu, install the package python3-venv";
  }
  if (/[\\/]WindowsApps[\\/]/i.test(python)) return "is only a shortcut to the Microsoft Store";
  return "does not run";
}
