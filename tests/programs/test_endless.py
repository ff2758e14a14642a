"""A loop that does output may never end, so what follows it is no proof that it is never reached."""

import pytest

from sysy_compiler.driver.build import compile_text
from sysy_compiler.driver.options import Options
from sysy_compiler.llvm.loading import why_no_llvm
from sysy_compiler.summaries.imports import MAX_BODY


@pytest.mark.skipif(bool(why_no_llvm()), reason="needs LLVM")
@pytest.mark.parametrize("called", ["complain", "relay"])
def test_a_call_that_prints_for_ever_survives_a_division_by_zero_after_it(called):
    too_long_to_inline = "putint(t);" * MAX_BODY
    source = f"""
        void complain(int t) {{ while (t) {{ {too_long_to_inline} }} }}
        void relay(int t) {{ {too_long_to_inline} complain(t); }}
        int main() {{
            int i = 0;
            while (i < 3) {{
                int d = getint();
                if (d == 0) {{ {called}(1); if (1 / 0) putch(10); }}
                i = i + 1;
            }}
            return 0;
        }}
    """
    main = compile_text(source, Options(), jobs=0).partition("\nmain:")[2]
    assert ["call", called] in [line.split() for line in main.splitlines()]
