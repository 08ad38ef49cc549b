format: 1
description: Bodyguards care more for the envoy than for the victory.
reward:
  win: 0.3
  standing: {envoy: 1}
  rounds: -0.01    # Or they would learn to hold out for a draw.
opponents:         # The script goes for the weakest, and so for the envoy.
  current: 0
  past: 0
  scripts: {tactician: 1}
