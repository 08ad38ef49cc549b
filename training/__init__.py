"""Training with Stable-Baselines3. Nothing outside this package imports torch."""
