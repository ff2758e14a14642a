"""One file, edited and compiled again and again in this process, as the server does it."""

from sysy_compiler.driver.incremental.build import Builder, compile_snapshot
from sysy_compiler.driver.incremental.snapshot import History
from sysy_compiler.driver.options import Level, Options
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.syntax.steps import finish


class Editing:
    def __init__(self, stage="asm", level=Level.O2):
        self.history, self.builder, self.distributor = (
            History(),
            Builder(stage, Options(level)),
            Distributor(0),
        )

    def analyse(self, text):
        return finish(self.history.update(text))

    def build(self, snapshot):
        return compile_snapshot(snapshot, self.builder, self.distributor)

    def compile(self, text):
        return self.build(self.analyse(text))
