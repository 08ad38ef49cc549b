format: 1
description: A short imitation of tactician, then MaskablePPO against itself, its past and the scripts.

width: 64                # Of a fighter's code: a multiple of 32. The context is twice as wide.
threads: 1               # For torch. A run repeats exactly only with the same number.

imitation:
  share: 0.15            # The part of the run, from its start, that is spent imitating. 0 leaves it out.
  teacher: tactician
  learning_rate: 0.003
  batch_size: 512
  smoothing: 0.05        # The probability left spread over all legal moves, so that PPO still tries them.

ppo:                     # MaskablePPO's arguments, by its own names.
  n_envs: 1024
  n_steps: 32
  batch_size: 2048       # Must divide n_envs * n_steps.
  n_epochs: 1            # New fights cost less than a second pass over old ones.
  learning_rate: 0.001   # Falls in a straight line to 0 at the end of the run.
  gamma: 0.997
  gae_lambda: 0.85
  clip_range: 0.2
  ent_coef: 0.01
  vf_coef: 1.0
  max_grad_norm: 0.5

opponents:               # Shares of the fights, in proportion to each other.
  current: 0.3
  past: 0.2
  scripts: {tactician: 0.35, greedy: 0.12, random: 0.03}
  snapshots: 6           # How many past selves are kept.
  snapshot_every: 10     # In rollouts.
