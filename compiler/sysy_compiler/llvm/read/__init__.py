"""Read LLVM's text back."""
