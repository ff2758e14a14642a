import os
import pickle
import subprocess
import sys
import time
from pathlib import Path
from queue import SimpleQueue

import pytest

from sysy_compiler.diagnostics.bugs import CompilerBug
from sysy_compiler.driver.incremental.snapshot import snapshot_of
from sysy_compiler.driver.options import Options
from sysy_compiler.driver.output import Output
from sysy_compiler.driver.workers import distributor as distributor_module
from sysy_compiler.driver.workers.distributor import Distributor
from sysy_compiler.driver.workers.supervisor import Policy
from sysy_compiler.driver.workers.tasks import Task
from sysy_compiler.machine.frames import write_frame
from sysy_compiler.syntax.steps import finish

DEADLINE = 60
FAULTY_WORKER = str(Path(__file__).with_name("faulty_worker.py"))


def tasks(*names, body="putint(1);"):
    text = "".join(f"void {name}() {{ {body} }}\n" for name in names) + "int main() { return 0; }"
    return [Task(unit, Options(), "llvm") for unit in finish(snapshot_of(text).plan()).units[:-1]]


def until(condition):
    deadline = time.monotonic() + DEADLINE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Bench:
    def __init__(self, log):
        self.log = log
        self.arrived = SimpleQueue()
        log.touch()

    def distributor(self, jobs=1, **policy):
        return Distributor(jobs, Policy(command=[sys.executable, FAULTY_WORKER, str(self.log)], **policy))

    def deliver(self, task, result):
        self.arrived.put((task.unit.function.key, result))

    def results(self, count):
        return dict(self.arrived.get(timeout=DEADLINE) for _ in range(count))

    def begun(self):
        return self.log.read_text().split()[::2]

    def processes(self):
        return [int(pid) for pid in self.log.read_text().split()[1::2]]


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path / "log")


def test_a_dying_worker_fails_one_function_and_is_replaced(bench):
    with bench.distributor() as distributor:
        distributor.submit(tasks("before", "dies", "after"), bench.deliver)
        results = bench.results(3)
    assert [type(result) for result in results.values()] == [Output, CompilerBug, Output]
    assert results["dies"].function == "dies"
    assert "exit code 3: LLVM ERROR: out of luck" in results["dies"].detail


def test_a_death_names_the_pass_that_it_came_in(bench):
    task = tasks("aborts")[0]._replace(stage="asm")
    with bench.distributor() as distributor:
        distributor.submit([task], bench.deliver)
        bug = bench.results(1)["aborts"]
    assert bug.stage == "llvm-ir"
    assert "exit code 134" in bug.detail


def test_a_worker_killed_from_outside_costs_nothing(bench):
    with bench.distributor() as distributor:
        distributor.submit(tasks("slow"), bench.deliver)
        until(bench.processes)
        os.kill(bench.processes()[0], 9)
        assert isinstance(bench.results(1)["slow"], Output)
    assert bench.begun() == ["slow", "slow"]


def test_a_task_that_runs_too_long_is_stopped(bench):
    with bench.distributor(seconds=0.3) as distributor:
        distributor.submit(tasks("hangs"), bench.deliver)
        assert "stopped after" in bench.results(1)["hangs"].detail


def test_the_newest_batch_goes_first_and_running_work_is_shared(bench):
    with bench.distributor() as distributor:
        old = distributor.submit(tasks("slow", "dropped"), bench.deliver)
        until(bench.begun)
        distributor.cancel(old)
        distributor.submit(tasks("slow", "older"), bench.deliver)
        distributor.submit(tasks("newest"), bench.deliver)
        bench.results(4)
    assert bench.begun() == ["slow", "newest", "older"]


def test_superseded_work_does_not_hold_up_newer_work(bench):
    with bench.distributor(grace_seconds=0.01) as distributor:
        old = distributor.submit(tasks("hangs"), bench.deliver)
        until(bench.begun)
        distributor.cancel(old)
        distributor.submit(tasks("newer"), bench.deliver)
        assert list(bench.results(1)) == ["newer"]


def test_a_worker_is_retired_as_it_grows(bench):
    with bench.distributor(tasks_per_process=2) as distributor:
        distributor.submit(tasks("a", "b", "c"), bench.deliver)
        bench.results(3)
    first, second, third = bench.processes()
    assert first == second != third


def test_a_worker_that_cannot_start_is_reported(bench, tmp_path):
    with Distributor(1, Policy(command=[str(tmp_path / "missing")])) as distributor:
        distributor.submit(tasks("f"), bench.deliver)
        assert "FileNotFoundError" in bench.results(1)["f"].detail


@pytest.mark.parametrize(
    ("jobs", "statements", "workers"), [(None, 1, 1), (None, 1000, 3), (2, 1, 2), (1, 1000, 1), (9, 1, 4)]
)
def test_workers_follow_the_amount_of_work_unless_told(monkeypatch, jobs, statements, workers):
    monkeypatch.setattr(distributor_module, "usable_cores", lambda: 3)
    with Distributor(jobs) as distributor:
        distributor.submit(tasks(*"abcd", body="putint(1);" * statements), lambda task, result: None)
        assert distributor.worker_count == workers


def test_idle_workers_go_but_one_stays(bench):
    with bench.distributor(jobs=None, idle_seconds=0.05) as distributor:
        distributor.prepare(characters=1_000_000)
        until(lambda: distributor.worker_count == 1)
        distributor.submit(tasks("f"), bench.deliver)
        assert isinstance(bench.results(1)["f"], Output)


def test_a_busy_worker_ends_when_its_input_closes(bench):
    command = [sys.executable, FAULTY_WORKER, str(bench.log)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as worker:
        try:
            write_frame(worker.stdin, pickle.dumps(tasks("hangs")[0]))
            until(bench.begun)
            worker.stdin.close()
            assert worker.wait(DEADLINE) == 0
        finally:
            worker.kill()
