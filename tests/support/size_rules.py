"""The thresholds past which the compiler takes a cheaper path, each with a value that small programs pass."""

from importlib import import_module

_EVERY_MODULE = {"\n  ": 0}
RULES = {
    "few-passes": [("llvm.optimise", "LIMITS", _EVERY_MODULE)],
    "fewer-passes": [
        ("llvm.optimise", "LIMITS", _EVERY_MODULE),
        ("llvm.optimise", "COMBINED", _EVERY_MODULE),
    ],
    "no-passes": [("llvm.optimise", "MAX_SLOTS_BY_BRANCHES", 20)],
    "crowded": [("llvm.register_pressure", "MOST_IN_USE", 4)],
    "no-scopes": [("llvm.emit.aliases", "MAX_SCOPES", 1), ("summaries.context", "MAX_PAIRED_ARRAYS", 1)],
    "near-sighted": [
        ("backend.passes.loop_invariants", "_MOST_BLOCKS", 1),
        ("backend.passes.value_numbering", "_FARTHEST", 3),
    ],
}


def lower_thresholds(rule, assign):
    for module, name, value in RULES[rule]:
        assign(import_module(f"sysy_compiler.{module}"), name, value)
