"""The policy network: its file, running it, and the agents that play by it."""
