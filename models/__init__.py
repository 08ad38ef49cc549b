"""Shipped opponents."""
