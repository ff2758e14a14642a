"""Compile a program's units one by one, to see what the passes did."""

from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.runner import compile_unit
from sysy_compiler.nests.nest import Nest
from sysy_compiler.syntax.steps import finish
from sysy_compiler.tuples.passes.constants import remove_constants


def units_of(source):
    snapshot = snapshot_of(source)
    assert not snapshot.program.has_errors, snapshot.program.diagnostics
    return {unit.function.key: unit for unit in finish(snapshot.plan()).units}


def remarks_on(source, only=None):
    units = [unit for name, unit in units_of(source).items() if only in (None, name)]
    return [remark for unit in units for remark in compile_unit(unit, Options()).report.remarks]


def nest_of(source, name="test"):
    unit = units_of(source)[name]
    function = remove_constants(unit.function)
    return Nest(function, unit.knowledge, function, [])
