"""What the agents know of Momentum."""
