-- The compiler's stages, in order, and the Neovim syntax of those that have one.
return {
  names = {
    "ast", "tuples", "blocks", "dag", "liveness", "dominators", "ssa", "cfg-dot", "dag-dot",
    "nests", "llvm", "llvm-opt", "uops", "regalloc", "asm",
    "remarks", "passes",
  },
  syntax = { ["cfg-dot"] = "dot", ["dag-dot"] = "dot", asm = "asm" },
}
