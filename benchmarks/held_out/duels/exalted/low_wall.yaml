format: 1
ruleset: exalted
description: "To first blood at short range. The worse archer stands by a wall, but taking cover costs a turn and may fail."
rules:
  ban: [move, rush, disengage, withdraw, flurry, aim, grapple, disarm, delay, clash, full_defense, hide]
field:
  size: [2, 1]
  zones: [{at: [0, 0], cover: heavy, difficulty: 2}]
sides:
  - fighters:
      - id: sentry
        at: [0, 0]
        join_battle: 2
        evasion: 0
        soak: 12
        hardness: 6
        dodge: 3
        health: []
        attacks:
          - {name: bow, pool: 2, decisive_pool: 3, damage: 5, tags: [archery]}
        last_attacker: raider
  - fighters:
      - id: raider
        at: [1, 0]
        join_battle: 2
        evasion: 1
        soak: 12
        hardness: 5
        health: []
        attacks:
          - {name: bow, pool: 3, decisive_pool: 4, damage: 5, tags: [archery]}
        last_attacker: sentry
