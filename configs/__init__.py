"""Shipped encounters, catalogs and training recipes."""
