"""A census of the moves that a game master would wince at."""
