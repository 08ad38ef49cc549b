format: 1
ruleset: momentum
description: A net and a whip against two swords, in an arena of pillars, at one attack a turn.
rules: {attacks_per_turn: 1}
map:
  rows:
    - ".........."
    - ".........."
    - "...#..#..."
    - ".........."
    - ".........."
    - "...#..#..."
    - ".........."
    - ".........."
sides:
  - name: netters
    fighters:
      - {id: netter, use: net_fighter, tier: rival, strength: 3, weapons: [net], at: [1, 3]}
      - {id: slaver, use: slaver, defends: true, body: 16, at: [1, 4]}
  - name: swords
    fighters:
      - {id: mira, use: swordsman, at: [8, 3]}
      - {id: tam, use: fencer, at: [8, 4]}
