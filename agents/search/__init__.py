"""Agents that try moves on copies of the fight."""
