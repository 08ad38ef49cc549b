format: 1
description: For long runs, and for Momentum, where many reactions come between a move and its result.
width: 96
refinement: {learning_rate: 0.002, trace: 0.93, entropy: 0.003, policy_weight: 3, tactician: 0.5}
