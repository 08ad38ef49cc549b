"""A run's folder: its settings, checkpoint and result."""
