/**
 * The pictures, by the `kind` that `sysy/graph` takes. Each has a panel of the type `sysy.KIND`.
 * `package.json` must list its command, its activation event, and its panel in the menu of `sysy.saveGraph`.
 */
export const KINDS = {
  cfg: { name: "Control Flow Graph", command: "sysy.showCfg" },
  dag: { name: "DAG", command: "sysy.showDag" },
  dominators: { name: "Dominator Tree", command: "sysy.showDominators" },
  ssa: { name: "SSA Form", command: "sysy.showSsa" },
};

export type GraphKind = keyof typeof KINDS;
