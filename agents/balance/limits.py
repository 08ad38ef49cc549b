"""How many fights a forecast plays. The command line reads these without loading the simulator."""

FEWEST_FIGHTS, MOST_FIGHTS = 20, 1_000_000
DEFAULT_FIGHTS = 10_000
"""Enough to know any chance to within a point."""
