format: 1
ruleset: momentum
description: A mirror duel of rapiers at one attack a turn, all Feints, Parries and Momentum held back.
rules: {attacks_per_turn: 1}
sides:
  - name: red
    fighters:
      - {id: tam, use: fencer, at: [5, 6]}
  - name: blue
    fighters:
      - {id: vey, use: fencer, at: [6, 6]}
