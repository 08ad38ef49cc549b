"""The stages that run on Stable-Baselines3: imitation, then MaskablePPO against a league."""
