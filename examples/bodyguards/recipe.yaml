format: 1
description: Bodyguards care more for the envoy than for the victory.
reward:
  win: 0.3
  standing: {envoy: 1}
  rounds: -0.01    # Or they would learn to hold out for a draw.
