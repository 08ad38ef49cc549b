"""What the agents know of Exalted."""
