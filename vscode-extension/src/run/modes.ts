// The ways to run a program, and the lenses that offer them.
import { CodeLens, l10n, type TextDocument } from "vscode";

export const MODES = [
  { command: "sysy.run", title: l10n.t("Run"), flags: ["--run"], isProfile: false },
  { command: "sysy.runChecked", title: l10n.t("Run Checked"), flags: ["--run", "--checked"], isProfile: false },
  { command: "sysy.profile", title: l10n.t("Profile"), flags: ["--profile", "--output-format", "json"], isProfile: true },
];

export type Mode = (typeof MODES)[number];

/** The server puts a lens on each function's name, so its lenses tell where `main` is. */
export function withRunLenses(document: TextDocument, lenses: CodeLens[]): CodeLens[] {
  const main = lenses.find(({ range }) => document.getText(range) === "main");
  if (!main) return lenses;
  const offers = [...MODES, { command: "sysy.debug", title: l10n.t("Debug") }];
  const own = offers.map(({ command, title }) => new CodeLens(main.range, { command, title, arguments: [document.uri] }));
  return [...own, ...lenses];
}
