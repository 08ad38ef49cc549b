"""What every ruleset builds on: the fight's header, chance, events and the action mask."""
