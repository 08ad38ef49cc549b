"""Which moves are legal in Exalted, and why the others are not."""
