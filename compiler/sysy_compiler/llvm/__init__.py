"""LLVM IR: written from tuples, optimised by LLVM, and read back."""
