"""Scripts for the Exalted ruleset."""
