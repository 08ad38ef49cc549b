"""Ranked moves, each with a win chance and a reason."""
