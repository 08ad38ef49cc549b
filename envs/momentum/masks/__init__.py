"""Which moves are legal in Momentum, and why the others are not."""
