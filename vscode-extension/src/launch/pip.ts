// Installing a wheel with pip, whose own settings choose the index, the proxy and the timeouts.
import { l10n } from "vscode";
import type { Run } from "./processes";

const FLAGS = ["--only-binary=:all:", "--no-user", "--no-input", "--disable-pip-version-check"];
const NETWORK = /connection broken by|Could not fetch URL|(Connect|Connection|Protocol|Proxy|SSL|Timeout)Error|timed out/;

/** With `folder`, the wheel's libraries come from there and no index is asked. */
export async function pipInstall(run: Run, python: string, wheel: string, folder: string | undefined): Promise<void> {
  const source = folder ? ["--no-index", "--find-links", folder] : [];
  const { isSuccess, lines } = await run(python, "-m", "pip", "install", ...FLAGS, ...source, wheel);
  if (!isSuccess) throw new Error(causeOf(lines, folder));
}

function causeOf(lines: string[], folder: string | undefined): string {
  const output = lines.join("\n");
  const missing = output.match(/No matching distribution found for ([\w.-]+)/)?.[1];
  if (missing && folder) return l10n.t("{0} has no wheel of {1} for this Python and system.", folder, missing);
  // After it has given up on the network, pip too says that it found nothing.
  if (NETWORK.test(output)) {
    return l10n.t("pip cannot reach its package index. Check the network, give pip a mirror or a proxy, or install from a folder of wheels.");
  }
  if (missing) return l10n.t("pip found no wheel of {0} for this Python and system. Its index may lack one, or be out of reach.", missing);
  return lines.findLast((line) => /^error/i.test(line)) ?? lines.at(-1) ?? l10n.t("pip failed.");
}
