format: 1
description: Imitation of tactician, MaskablePPO against a league, then PPO on compiled self-play.

width: 64                # Of a fighter's embedding: a multiple of 32. The context is twice as wide.
threads: 1               # For torch. A run repeats exactly only with the same number.

imitation:
  share: 0.07            # The part of the run, from its start, that is spent imitating. 0 leaves it out.
  most_steps: 500000     # A long run stops imitating here, whatever its share.
  teacher: tactician
  learning_rate: 0.003
  batch_size: 512
  smoothing: 0.05        # The probability left spread over all legal moves, so that PPO still tries them.

ppo:                     # MaskablePPO's arguments, by its own names.
  n_envs: 1024
  n_steps: 32
  batch_size: 2048       # Must divide n_envs * n_steps.
  n_epochs: 1            # New fights cost less than a second pass over old ones.
  learning_rate: 0.001   # Falls in a straight line to 0 at the end of the stage.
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

refinement:
  share: 0.9             # The part of the run, up to its end, that is spent refining. 0 leaves it to PPO.
  after_steps: 1000000   # A long run begins refining here, whatever its share.
  samples: 16384         # Positions learnt from in a rollout, which plays about twice as many.
  batch_size: 1024
  throws: 4              # Samples of the dice for each move that rolls any: the control variate. 1 turns it off.
  learning_rate: 0.004   # Falls in a straight line to 0 at the end of the run.
  trace: 0.93            # As gae_lambda, over the decisions of both sides.
  entropy: 0.004         # Falls with the learning rate, to a fifth.
  policy_weight: 3.0     # Of the policy's loss, beside the critic's.
  tactician: 0.3         # The share of fights in which the script plays one side.
  new_fights: 32         # On a generator: how many are drawn for each rollout. 0 keeps to its first 1,024.
  exploration: 0.06      # The share of decisions in which a random legal move is played.
  revisit_weight: 0      # Above 0, a random move that does well in a small fight is tried again, and counts so many times.
  workers: 1             # Threads that play the next rollout while this one is learnt from. It changes only the speed.

# reward:                # What the learner is paid for. By default, only the result. Naming a fighter needs --side.
#   win: 1
#   standing: {envoy: 0.5}
#   down: {chief: 0.3}
#   verbs: {grapple: 0.02}
#   rounds: -0.01
