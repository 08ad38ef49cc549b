format: 1
description: Pure self-play from random weights. No script is imitated or played against.
imitation: {share: 0}
opponents: {current: 0.6, past: 0.4, scripts: {}}
refinement: {tactician: 0}
