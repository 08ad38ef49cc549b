format: 1
ruleset: momentum
description: A net and a whip against a sword and an axe, in an arena of pillars, at one attack a turn.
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
      - {id: netter, use: net_fighter, tier: rival, armor: medium, weapons: [net, dagger], at: [1, 3]}
      - {id: slaver, use: slaver, defends: true, strength: 2, body: 16, at: [1, 4]}
  - name: blades
    fighters:
      - {id: mira, use: swordsman, at: [8, 3]}
      - {id: bandit, use: bandit, body: 16, at: [8, 4]}
