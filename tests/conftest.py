"""Settings for every test."""

import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

from support.allocation_checker import check_every_allocation
from support.libraries import HAS_UNICORN, NO_UNICORN
from sysy_compiler.driver.runner import VERIFY
from sysy_lsp.language import choose_language

sys.setrecursionlimit(100_000)
# A shell starts a background job with Ctrl-C ignored, and the processes under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
check_every_allocation()
os.environ[VERIFY] = "1"
os.environ["LANGUAGE"] = "en"  # It comes before the locale, so the tests get English on any computer.
# Every run tries the same examples, and no property test fails because the machine is busy.
settings.register_profile(
    "quick",
    max_examples=150,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")

NO_SKIPS = "SYSY_TESTS_NO_SKIPS"


@pytest.fixture(scope="session", autouse=not HAS_UNICORN)
def _skip_at_the_first_run():
    """For tests that run a program from this process. The others are marked `needs_unicorn`."""
    with pytest.MonkeyPatch.context() as patch:
        for name in "sysy_compiler.machine.launch.Machine.__init__", "sysy_lsp.cli.suite.own.find_unicorn":
            patch.setattr(name, lambda *_: pytest.skip(NO_UNICORN))
        yield


@pytest.fixture(autouse=True)
def _back_to_english():
    yield
    choose_language("en")


def _fail_if_skipped(report):
    if os.environ.get(NO_SKIPS) and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"{NO_SKIPS} is set, so this may not be skipped. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))


def pytest_addoption(parser):
    parser.addoption("--every", type=int, default=1, metavar="N", help="run only every Nth test")


def pytest_collection_modifyitems(config, items):
    items[:] = items[:: config.getoption("every")]
