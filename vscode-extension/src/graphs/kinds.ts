import { l10n } from "vscode";

/**
 * The pictures, by the `kind` that `sysy/graph` takes. Each has a panel of the type `sysy.KIND`.
 * `package.json` must list its command, its activation event, and its panel in the menu of `sysy.saveGraph`.
 */
export const KINDS = {
  cfg: { name: l10n.t("Control Flow Graph"), command: "sysy.showCfg" },
  dag: { name: "DAG", command: "sysy.showDag" },
  dominators: { name: l10n.t("Dominator Tree"), command: "sysy.showDominators" },
  ssa: { name: l10n.t("SSA Form"), command: "sysy.showSsa" },
  "live-ranges": { name: l10n.t("Live Ranges"), command: "sysy.showLiveRanges" },
  interference: { name: l10n.t("Interference Graph"), command: "sysy.showInterference" },
  schedule: { name: l10n.t("Schedule"), command: "sysy.showSchedule" },
};

export type GraphKind = keyof typeof KINDS;
