format: 1
description: A short imitation of tactician, then MaskablePPO against itself, its past and the scripts.
