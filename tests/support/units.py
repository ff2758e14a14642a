"""Compile a program's units one by one, to see what the passes did."""

from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.runner import compile_unit
from sysy_compiler.syntax.steps import finish


def units_of(source):
    snapshot = snapshot_of(source)
    assert not snapshot.program.has_errors, snapshot.program.diagnostics
    return {unit.function.key: unit for unit in finish(snapshot.plan()).units}


def remarks_on(source):
    outputs = [compile_unit(unit, Options()) for unit in units_of(source).values()]
    return [remark for output in outputs for remark in output.report.remarks]
