"""The Gymnasium, vector and PettingZoo envs."""
