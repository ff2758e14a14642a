"""Whole sessions with the real adapter. The client checks every message against DAP's schema."""

from base64 import b64decode

import psutil
import pytest

from support.debugging import Debugger, Refused
from support.libraries import needs_llvm, needs_unicorn

pytestmark = [needs_llvm, needs_unicorn]

SQUARES = """\
int last;
int square(int n) {
  int result = n * n;
  return result;
}
int main() {
  int a[40] = {}, sum = 0;
  int i = 0; int count = getint();
  while (i < count) {
    a[i] = square(i);

    sum = sum + a[i];
    i = i + 1;
  }
  last = sum;
  putint(last);
  return a[2];
}
"""

INLINED = """\
int a[9];
int at(int i) {
  return a[i];
}
int main() {
  int i = getint(); getarray(a);
  while (i < 5)
    i = i + at(i);
  return i;
}
"""

CLOBBERING = """\
    .globl main
main:
    addi sp, sp, -16
    sw ra, 12(sp)
    li t0, 7
    call seven
    add a0, a0, t0
    lw ra, 12(sp)
    addi sp, sp, 16
    ret
seven:
    li t0, 1
    li a0, 7
    ret
"""


@pytest.fixture
def debugger():
    with Debugger() as started:
        yield started


@pytest.fixture
def launch(debugger, tmp_path):
    def launched(text, name="a.sy", given=None, **settings):
        (tmp_path / name).write_text(text, encoding="utf-8")
        if given is not None:
            (tmp_path / "a.in").write_text(given, encoding="utf-8")
        debugger.launch(tmp_path / name, **settings)

    return launched


def lines_after(debugger, *commands):
    return [(debugger.go(command), debugger.line())[1] for command in commands]


def watch(debugger, name, **terms):
    offer = debugger.ask("dataBreakpointInfo", name=name, frameId=1)
    answer = debugger.ask("setDataBreakpoints", breakpoints=[{"dataId": offer["dataId"], **terms}])
    assert answer["breakpoints"][0]["verified"]


def test_steps_by_line_and_by_instruction_forward_and_back(debugger, launch):
    launch(SQUARES, given="4", stopOnEntry=True, dialect="sysy2022")
    assert debugger.start()["reason"] == "entry"
    assert debugger.ask("threads")["threads"] == [{"id": 1, "name": "main"}]
    assert lines_after(debugger, *["next"] * 8) == [7, 8, 9, 10, 12, 13, 9, 10]
    assert lines_after(debugger, *["stepBack"] * 7) == [9, 13, 12, 10, 9, 8, 7]
    assert lines_after(debugger, *["next"] * 7, "stepIn")[-2:] == [10, 3]
    assert [frame["name"] for frame in debugger.frames()] == ["square(n = 1)", "main()"]
    assert lines_after(debugger, "stepBack", "stepIn", "next", "stepOut") == [10, 3, 4, 10]

    top = debugger.frames()[0]
    here = top["instructionPointerReference"]
    listing = debugger.ask("disassemble", memoryReference=here, instructionOffset=-1, instructionCount=3)
    before, this, after = listing["instructions"]
    assert before["instruction"].endswith("call square")
    assert (this["address"], this["line"]) == (here, 10)
    for command, place in ("stepIn", after), ("stepBack", this), ("next", after):
        debugger.go(command, granularity="instruction")
        assert debugger.frames()[0]["instructionPointerReference"] == place["address"]
    assert debugger.frames()[0]["assemblyLine"] == top["assemblyLine"] + 1
    far = debugger.ask("disassemble", memoryReference=here, instructionOffset=-200, instructionCount=400)
    assert len({each["address"] for each in far["instructions"]}) == 400

    debugger.ask("setInstructionBreakpoints", breakpoints=[{"instructionReference": here}])
    assert debugger.go("reverseContinue")["reason"] == "instruction breakpoint"
    debugger.ask("setInstructionBreakpoints", breakpoints=[])
    assert debugger.go("reverseContinue")["reason"] == "entry"
    assert debugger.go() == {"exitCode": 4}
    assert debugger.output() == "14"
    debugger.wait_for("terminated")


def test_breakpoints_with_conditions_hit_counts_and_messages(debugger, launch):
    launch(SQUARES, given="6")
    debugger.ask("setExceptionBreakpoints", filters=[])
    logged = {"line": 13, "logMessage": "a[{i}] = {a[i]}", "hitCondition": "% 2"}
    wrong = [1, {"line": 9, "condition": "i +"}, {"line": 9, "hitCondition": "often"}]
    answers = debugger.break_at(8, {"line": 11, "condition": "i == 2"}, logged, *wrong)
    assert [each.get("line") for each in answers if each["verified"]] == [8, 12, 13]
    assert all(each["message"] for each in answers[3:])
    named = [{"name": "square", "hitCondition": "5"}, {"name": "cube"}]
    functions = debugger.ask("setFunctionBreakpoints", breakpoints=named)["breakpoints"]
    assert [each["verified"] for each in functions] == [True, False]

    assert debugger.start()["hitBreakpointIds"] == [answers[0]["id"]]
    assert debugger.go()["hitBreakpointIds"] == [answers[1]["id"]]
    for _ in range(2):  # A hit keeps its number when the run is repeated.
        assert debugger.go()["reason"] == "function breakpoint"
        assert debugger.evaluate("i", depth=1, context="clipboard") == "4"
        assert debugger.go("reverseContinue")["reason"] == "breakpoint"
        assert debugger.evaluate("sum", context="clipboard") == "1"
    assert debugger.output("console") == "a[1] = 1\na[3] = 9\na[3] = 9\n"

    local = debugger.ask("scopes", frameId=1)["scopes"][0]["variablesReference"]
    array = debugger.ask("variables", variablesReference=local)["variables"][0]
    elements = debugger.ask("variables", variablesReference=array["variablesReference"])["variables"]
    assert [each["value"] for each in elements[:4]] == ["0", "1", "4", "0"]
    memory = debugger.ask("readMemory", memoryReference=array["memoryReference"], offset=8, count=4)
    assert b64decode(memory["data"]) == b"\4\0\0\0"
    assert debugger.ask("readMemory", memoryReference="0x0", count=4)["unreadableBytes"] == 4
    with pytest.raises(Refused, match="never runs"):
        debugger.evaluate("square(2)")


def test_watchpoints_and_edits(debugger, launch, tmp_path):
    launch(SQUARES, given="5")
    debugger.break_at(9)
    debugger.start()
    debugger.break_at()
    watch(debugger, "a[3]")
    assert debugger.go()["reason"] == "data breakpoint"
    assert debugger.evaluate("a[3]") == "9"
    assert lines_after(debugger, "reverseContinue", "reverseContinue") == [10, 7]
    debugger.ask("setDataBreakpoints", breakpoints=[])
    debugger.break_at(12)
    debugger.go()
    debugger.break_at()
    watch(debugger, "sum", condition="sum > 1")  # It is in a register.
    assert lines_after(debugger, "continue", "continue", "reverseContinue") == [13, 13, 12]
    assert debugger.evaluate("sum", context="clipboard") == "5"
    debugger.ask("setDataBreakpoints", breakpoints=[])

    (tmp_path / "a.sy").write_text("// one\n// two\n" + SQUARES, encoding="utf-8")
    assert [each.get("line") for each in debugger.break_at(1, 18)] == [None, 18]
    debugger.go()
    top = debugger.frames()[0]
    shown = debugger.ask("source", sourceReference=top["source"]["sourceReference"])["content"]
    assert shown.split("\n")[top["line"] - 1] == "  putint(last);"


def test_typed_input_pause_and_an_editor_that_closes(debugger, launch):
    launch("int main() {\n  int n = getint();\n  putint(n);\n  while (n) n = n + 2;\n  return 0;\n}\n")
    debugger.break_at(4)
    debugger.ask("configurationDone")
    assert "Waiting for input" in debugger.wait_for("output")["output"]
    debugger.ask("evaluate", expression="21", context="repl")
    debugger.wait_for("stopped")
    assert debugger.go("reverseContinue")["reason"] == "entry"
    assert debugger.go()["reason"] == "breakpoint"
    assert (debugger.output(), debugger.output("console").count("Waiting")) == ("21", 1)
    debugger.break_at()
    debugger.ask("continue", threadId=1)
    with pytest.raises(Refused, match="running"):
        debugger.frames()
    assert debugger.go("pause")["reason"] == "pause"
    assert debugger.stack() == [("main", 4)]
    debugger.ask("continue", threadId=1)
    debugger.break_at(4)  # It is set while the program runs.
    assert debugger.wait_for("stopped")["reason"] == "breakpoint"
    debugger.break_at()
    debugger.ask("continue", threadId=1)
    children = psutil.Process(debugger.process.pid).children(recursive=True)
    debugger.process.stdin.close()
    assert children
    assert psutil.wait_procs(children, timeout=30)[1] == []


def test_a_crash_in_an_inlined_call(debugger, launch):
    launch(INLINED, given="-9000000 1 1", level="2")
    debugger.ask("setFunctionBreakpoints", breakpoints=[{"name": "at"}])
    assert debugger.start()["reason"] == "function breakpoint"
    debugger.ask("setFunctionBreakpoints", breakpoints=[])
    assert debugger.go("stepOut")["reason"] == "exception"
    assert debugger.stack() == [("at", 3), ("main", 8)]
    assert debugger.frames()[0]["name"].endswith("[inlined]")
    assert debugger.ask("exceptionInfo", threadId=1)["exceptionId"] == "crash"
    assert debugger.go("stepBack")["reason"] == "step"
    assert debugger.go()["reason"] == "exception"
    assert debugger.go() == {"exitCode": 139}


@pytest.mark.parametrize("given", ["0", "4"])
def test_a_checked_launch(debugger, launch, given):
    launch(
        "int f(int n) {\n  return 8 / n;\n}\nint main() {\n  return f(getint());\n}\n",
        given=given,
        checked=True,
    )
    stop = debugger.start()
    if given == "4":
        assert stop == {"exitCode": 2}
        return
    assert stop["text"] == "`8 / n` divides by zero: it is 8 / 0"
    assert debugger.stack() == [("f", 2), ("main", 5)]
    assert debugger.go() == {"exitCode": 1}


def test_assembly_stops_at_its_first_broken_rule(debugger, launch):
    launch(CLOBBERING, "a.s", target="rv32", checked=True)
    assert "overwrote `t0`" in debugger.start()["text"]
    assert debugger.ask("exceptionInfo", threadId=1)["exceptionId"] == "temporary-read"
    assert (debugger.stack(), debugger.evaluate("t0")) == ([("main", 7)], "1")
    assert lines_after(debugger, "stepBack", "stepBack", "next", "stepIn") == [6, 5, 6, 12]
    assert debugger.stack() == [("seven", 12), ("main", 6)]
    assert lines_after(debugger, "stepBack", "next", "next") == [6, 7, 8]
    assert debugger.break_at(11)[0]["line"] == 12
    assert lines_after(debugger, "reverseContinue", "stepOut") == [12, 7]
    debugger.ask("terminate")
    debugger.wait_for("terminated")
    debugger.ask("disconnect")


def test_the_locale_of_the_editor_chooses_the_language(debugger, tmp_path):
    debugger.ask("initialize", adapterID="sysy", locale="zh-cn")
    with pytest.raises(Refused, match="无法读取"):
        debugger.ask("launch", program=str(tmp_path / "absent.sy"))


def test_what_stops_a_launch(debugger, tmp_path):
    (tmp_path / "a.sy").write_text("int main() {\n  return x;\n}\n", encoding="utf-8")
    (tmp_path / "a.s").write_text("main:\n  frob a0\n", encoding="utf-8")
    debugger.ask("initialize", adapterID="sysy")
    for name, settings, reason in [
        ("a.sy", {}, "a.sy:2: .*`x`"),
        ("a.s", {}, "a.s:2: .*frob"),
        ("b.sy", {}, "cannot read .*b.sy"),
        ("a.sy", {"input": str(tmp_path / "b.in")}, "cannot read .*b.in"),
        ("a.sy", {"level": "3"}, "`level` must be one of"),
        ("a.sy", {"dialect": "c"}, "`dialect` must be one of"),
        ("a.sy", {"target": "rv32"}, "is for assembly"),
        ("a.sy", {"stopOnEntry": "yes"}, "must be true or false"),
    ]:
        with pytest.raises(Refused, match=reason):
            debugger.ask("launch", program=str(tmp_path / name), **settings)
    assert "return x;" in debugger.output("console")
    with pytest.raises(Refused, match="no program"):
        debugger.ask("next", threadId=1)
    with pytest.raises(Refused, match="no request `attach`"):
        debugger.ask("attach")


BEIHANG = """\
int main() {
  static int calls = 5;
  char word[3] = "ab"; int i, n = getint();
  for (i = 0; i < n; i = i + 1)
    calls = calls + word[i];
  printf("%d", calls);
  return 0;
}
"""


@pytest.mark.parametrize(("name", "settings"), [("testfile1.txt", {}), ("a.sy", {"dialect": "buaa"})])
def test_a_program_in_beihangs_dialect(debugger, launch, tmp_path, name, settings):
    launch(BEIHANG, name, given="2", input=str(tmp_path / "a.in"), **settings)
    debugger.break_at({"line": 5, "condition": "word[i] == 'b'"})
    assert debugger.start()["reason"] == "breakpoint"
    values = [debugger.ask("evaluate", expression=each, frameId=1)["result"] for each in ("calls", "word")]
    assert [each.partition("  (")[0] for each in values] == ["102", "{97, 98, 0}"]
    assert lines_after(debugger, "next") == [4]
    assert debugger.go() == {"exitCode": 0}
    assert debugger.output() == "200"
