"""Measurements. Run each from the root of a checkout."""
