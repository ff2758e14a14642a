"""The thresholds past which the compiler takes a cheaper path, each with a value that small programs pass."""

from importlib import import_module

_EVERY_MODULE = {"\n  ": 0}
RULES = {
    "few-passes": [("llvm.passes", "LIMITS", _EVERY_MODULE)],
    "fewer-passes": [("llvm.passes", "LIMITS", _EVERY_MODULE), ("llvm.passes", "COMBINED", _EVERY_MODULE)],
    "no-passes": [("llvm.passes", "MAX_SLOTS_BY_BRANCHES", 20)],
    "crowded": [("llvm.crowding", "MOST_IN_USE", 4)],
    "no-scopes": [("llvm.aliases", "MAX_SCOPES", 1), ("summaries.context", "MAX_PAIRED_ARRAYS", 1)],
    "near-sighted": [("backend.ssa.hoist", "_MOST_BLOCKS", 1), ("backend.ssa.share", "_FARTHEST", 3)],
}


def lower_thresholds(rule, assign):
    for module, name, value in RULES[rule]:
        assign(import_module(f"sysy_compiler.{module}"), name, value)
