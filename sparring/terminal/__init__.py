"""Fights in a terminal: drawing them, playing them, and showing replays."""
