"""The rules and their reinforcement-learning faces."""

RULESETS = ("exalted", "momentum")
"""Each name is a package here whose `ruleset` module defines `RULESET`."""
