"""Shipped encounters, catalogs and training recipes."""

from pathlib import Path

CONFIGS = Path(__file__).parent
