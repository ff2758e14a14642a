"""Random SysY programs, for testing one compiler against another.

Every program ends, has no undefined behaviour, does not depend on the order of evaluation, and
means the same as C++ with wrapping `int`, unsigned `char` and single-precision literals. That holds by
construction:

- Each expression carries bounds on its value (`terms`), which keep subscripts, divisors and
  conversions safe, and floats finite.
- Expressions have no effects. A call that has one stands only beside local scalars (`calls`).
- Nothing but a loop writes its counter, and each function's work is counted against a budget (`draft`).
"""

from sysy_compiler.testing.generator.features import Feature
from sysy_compiler.testing.generator.program import GeneratedProgram, generate

__all__ = ["Feature", "GeneratedProgram", "generate"]
