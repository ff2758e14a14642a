// The levels of optimisation at which a view can be shown.
import { workspace } from "vscode";

export const LEVELS = ["0", "g", "2"] as const;
export type Level = (typeof LEVELS)[number];
export const FULL: Level = "2";

export function asLevel(value: unknown): Level {
  return LEVELS.find((level) => level === value) ?? FULL;
}

/** The level at which a view opens. */
export function configuredLevel(): Level {
  return asLevel(workspace.getConfiguration("sysy").get("level"));
}
