"""How well the agents play."""
