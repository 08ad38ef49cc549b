"""Brawl: a fist fight, as a small example of a ruleset for Sparring."""
