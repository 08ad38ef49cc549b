"""Who picks moves, and matches between them."""
