"""Scripted agents: a package for each ruleset, with the modules `greedy` and `tactician`."""
