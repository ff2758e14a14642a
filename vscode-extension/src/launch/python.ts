// Finding a Python that can hold the server.
import { l10n } from "vscode";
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
    const [kind, words] = faultOf(python, lines.at(-1) ?? "");
    if (!faults.has(kind)) faults.set(kind, words);
  }
  const found = [...faults.values()].join(" ") || l10n.t("There is no Python on PATH.");
  throw new Error(l10n.t("it needs a 64-bit Python, 3.11 or newer. {0} Restart VS Code after installing Python.", found));
}

/** Many Pythons may have one kind of fault, and only the first of them is named. */
function faultOf(python: string, said: string): [kind: string, words: string] {
  if (said.startsWith("old ")) return [said, l10n.t("{0} is only Python {1}.", python, said.slice(4))];
  if (said === "32-bit") return [said, l10n.t("{0} is a 32-bit Python.", python)];
  if (/No module named '(ensurepip|venv)'/.test(said)) {
    return ["venv", l10n.t("{0} cannot make virtual environments: on Debian or Ubuntu, install the package python3-venv.", python)];
  }
  if (/[\\/]WindowsApps[\\/]/i.test(python)) return ["store", l10n.t("{0} is only a shortcut to the Microsoft Store.", python)];
  return ["broken", l10n.t("{0} does not run.", python)];
}
