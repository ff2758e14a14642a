-- The compiler's stages, in order, its levels, and the Neovim syntax of those that have one.
return {
  names = {
    "ast", "tuples", "blocks", "dag", "liveness", "dominators", "ssa", "cfg-dot", "dag-dot", "llvm-module",
    "nests", "llvm", "llvm-opt", "uops", "live-ranges", "interference-dot", "regalloc", "schedule", "asm",
    "remarks", "passes",
  },
  levels = { "0", "g", "2" },
  syntax = { ["cfg-dot"] = "dot", ["dag-dot"] = "dot", ["interference-dot"] = "dot", asm = "asm" },
}
