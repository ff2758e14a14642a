"""The pictures that an editor can ask for."""

from enum import Enum


class GraphKind(Enum):
    CFG = "cfg"
    DAG = "dag"
    DOMINATORS = "dominators"
    SSA = "ssa"
    LIVE_RANGES = "live-ranges"
    INTERFERENCE = "interference"
    SCHEDULE = "schedule"
