"""What balancing knows of the Momentum ruleset."""
