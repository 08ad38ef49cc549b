format: 1
description: For runs of an hour or more. It made the shipped opponents.
width: 96
refinement: {batch_size: 2048, learning_rate: 0.002, entropy: 0.003, exploration: 0.04, revisit_weight: 4}
