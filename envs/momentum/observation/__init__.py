"""What a policy sees of a Momentum fight."""
