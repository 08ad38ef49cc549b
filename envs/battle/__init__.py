"""Fights as programs play them: one at a time, or many in a batch."""
