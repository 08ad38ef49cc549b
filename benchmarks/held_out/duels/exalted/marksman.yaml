format: 1
ruleset: exalted
description: "To first blood at short range, two poor shots. A turn spent on Aim adds 3 dice."
rules:
  ban: [move, rush, disengage, withdraw, flurry, grapple, disarm, delay, clash, full_defense]
field: {size: [2, 1]}
sides:
  - fighters:
      - id: archer
        at: [0, 0]
        join_battle: 2
        evasion: 1
        soak: 12
        hardness: 5
        health: []
        attacks:
          - {name: bow, pool: 2, decisive_pool: 3, damage: 5, tags: [archery]}
        last_attacker: slinger
  - fighters:
      - id: slinger
        at: [1, 0]
        join_battle: 2
        evasion: 1
        soak: 12
        hardness: 5
        health: []
        attacks:
          - {name: sling, pool: 2, decisive_pool: 3, damage: 5, tags: [thrown]}
        last_attacker: archer
