/**
 * The pictures, by the `kind` that `sysy/graph` takes. Each has a panel of the type `sysy.KIND`.
 * `package.json` must list its command, its activation event, and its panel in the menu of `sysy.saveGraph`.
 */
export const KINDS = {
  cfg: { name: "Control Flow Graph", command: "sysy.showCfg" },
  dag: { name: "DAG", command: "sysy.showDag" },
  dominators: { name: "Dominator Tree", command: "sysy.showDominators" },
  ssa: { name: "SSA Form", command: "sysy.showSsa" },
  "live-ranges": { name: "Live Ranges", command: "sysy.showLiveRanges" },
  interference: { name: "Interference Graph", command: "sysy.showInterference" },
  schedule: { name: "Schedule", command: "sysy.showSchedule" },
};

export type GraphKind = keyof typeof KINDS;
