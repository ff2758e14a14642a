"""The server ends with its editor, and leaves no worker and no file."""

import asyncio
import os
import signal
import sys
from pathlib import Path

import pytest
from psutil import pid_exists

from protocol.client import CANCELLED, INVALID_REQUEST, MAIN, SERVER, at, faulty_server, started, view_of
from support.libraries import needs_llvm

pytestmark = pytest.mark.asyncio(loop_scope="session")
needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def has_ended(pid):
    """An orphan stays a zombie where nothing adopts it, as in a container."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return not pid_exists(pid)


async def waiting_process():
    pipe = asyncio.subprocess.PIPE
    return await asyncio.create_subprocess_exec(
        sys.executable, "-c", "import sys; sys.stdin.read()", stdin=pipe
    )


async def busy_worker(wire):
    wire.open("test:busy", MAIN + "void hangs() {}")
    await wire.until(lambda: "hangs" in wire.compiled())
    words = wire.log.read_text().split()
    return int(words[words.index("hangs") + 1])


async def test_requests_before_initialize_and_after_shutdown(new_wire):
    async with new_wire as wire:
        assert (await wire.request("textDocument/hover", params=at("test:a")))["error"]["code"] == -32002
        await wire.initialize()
        wire.open("test:b", MAIN + "void hangs() {}")
        waiting = wire.ask("sysy/view", params=view_of("test:b"))
        assert (await wire.request("shutdown"))["result"] is None
        assert (await wire.reply(waiting))["error"]["code"] == CANCELLED
        late = await wire.request("textDocument/hover", params=at("test:a"))
        assert late["error"]["code"] == INVALID_REQUEST
        wire.send(method="exit")
        assert await wire.exit_code() == 0


@pytest.mark.parametrize("way", ["input", "exit", "editor", pytest.param("signal", marks=needs_signals)])
async def test_each_way_of_ending_leaves_nothing(new_wire, way):
    editor = await waiting_process()
    async with new_wire as wire:
        await wire.initialize(process=editor.pid)
        wire.open("test:a", MAIN)
        file, worker = await wire.assembly_file("test:a"), await busy_worker(wire)
        ways = {
            "input": wire.process.stdin.close,
            "exit": lambda: wire.send(method="exit"),
            "editor": editor.stdin.close,
            "signal": wire.process.terminate,
        }
        ways[way]()
        assert await wire.exit_code() == 1
        assert has_ended(worker) and not file.parents[1].exists() and wire.errors.read_text() == ""
    editor.stdin.close()
    await editor.wait()


async def test_the_server_ends_though_nobody_reads_its_replies():
    editor = await waiting_process()
    async with started() as wire:
        await wire.initialize(process=editor.pid)
        wire.open("test:a", MAIN)
        file = await wire.assembly_file("test:a")
        wire.listener.cancel()
        wire.send(id="x" * 2_000_000, method="sysy/view", params=view_of("test:a"))
        editor.stdin.close()
        await editor.wait()
        await wire.until(lambda: wire.process.returncode is not None)
        assert not file.exists()
        await wire.process.stdout.read()


async def test_the_server_ends_with_the_process_that_its_command_line_names():
    editor = await waiting_process()
    async with started([*SERVER, f"--clientProcessId={editor.pid}"]) as wire:
        await wire.initialize()
        await editor.communicate(b"")
        assert await wire.exit_code() == 1


async def test_an_editor_whose_process_cannot_be_seen_is_served():
    elsewhere = await waiting_process()
    await elsewhere.communicate(b"")
    async with started() as wire:
        await wire.initialize(process=elsewhere.pid)
        await asyncio.sleep(1.5)  # for the server to look
        wire.open("test:a", MAIN)
        assert await wire.result("textDocument/hover", at("test:a"))


async def test_a_killed_server_leaves_no_worker_and_the_next_removes_its_files(tmp_path):
    async with started(temporary=tmp_path) as living, faulty_server(tmp_path / "log", tmp_path) as killed:
        for wire in living, killed:
            await wire.initialize()
            wire.open("test:a", MAIN)
        kept, left = await living.assembly_file("test:a"), await killed.assembly_file("test:a")
        worker = await busy_worker(killed)
        assert sys.platform == "win32" or os.getpriority(os.PRIO_PROCESS, worker) == min(os.nice(0) + 10, 19)
        killed.process.kill()
        await killed.exit_code()
        await killed.until(lambda: has_ended(worker))
        assert left.exists()
        async with started(temporary=tmp_path) as following:
            await following.until(lambda: not left.parents[1].exists())
        assert kept.exists()


@needs_llvm
async def test_a_worker_that_is_killed_from_outside_is_replaced(new_wire):
    async with new_wire as wire:
        await wire.initialize()
        wire.open("test:a", "void slow() {}\n" + MAIN)
        await wire.until(lambda: "slow" in wire.compiled())
        words = wire.log.read_text().split()
        os.kill(int(words[words.index("slow") + 1]), signal.SIGTERM)
        text = (await wire.result("sysy/view", view_of("test:a")))["text"]
        assert "slow:" in text and "main:" in text and wire.said() == ""
