"""Scripted players of the Momentum ruleset."""
