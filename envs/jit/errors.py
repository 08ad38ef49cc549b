"""The error for a rule that does not compile. Importing it does not load Numba."""


class CompileError(Exception):
    """A mistake in a rule or a kernel. The message gives its file, line and cause."""
