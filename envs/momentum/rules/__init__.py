"""Momentum's rules, a file for each topic."""
