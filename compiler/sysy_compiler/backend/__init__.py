"""From LLVM's result to RISC-V text."""
