"""Charms and their effects, from a file to a record."""
