"""Carries out runs, here or on a Ray cluster."""
