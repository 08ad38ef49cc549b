"""Compiles rules with Numba, or runs them as plain Python. Nothing else touches Numba or LLVM."""
