"""Combat of Exalted, third edition, as mechanics."""
