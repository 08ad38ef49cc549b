"""What balancing knows of the Exalted ruleset."""
