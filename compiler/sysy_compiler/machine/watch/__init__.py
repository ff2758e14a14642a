"""Watched runs: run a program so that it stops at the first rule of the calling convention that it breaks.

The method is binary translation with shadow state, as in Valgrind's Memcheck. The processor runs a copy of
the code in which more RISC-V surrounds each instruction, so Python does nothing until a rule is broken.
"""
