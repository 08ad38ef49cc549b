"""Shipped opponents."""

from pathlib import Path

MODELS = Path(__file__).parent
