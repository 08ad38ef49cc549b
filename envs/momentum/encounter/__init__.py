"""Momentum's part of the encounter format, and its random fights."""
