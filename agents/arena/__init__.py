"""Matches and tournaments between agents, on this machine or on Ray."""
