"""The refinement stage: compiled self-play, and its PPO update."""
