format: 1
ruleset: exalted
description: "To first blood at short range, a Slow crossbow against a sling. A flurry reloads and shoots in one turn."
rules:
  ban: [move, rush, disengage, withdraw, aim, grapple, disarm, delay, clash, full_defense]
field: {size: [2, 1]}
sides:
  - fighters:
      - id: arbalist
        at: [0, 0]
        join_battle: 2
        evasion: 0
        soak: 12
        hardness: 6
        health: []
        attacks:
          - {name: crossbow, pool: 4, decisive_pool: 4, damage: 5, quick_draw: 4, tags: [crossbow, slow]}
        last_attacker: slinger
  - fighters:
      - id: slinger
        at: [1, 0]
        join_battle: 2
        evasion: 1
        soak: 12
        hardness: 6
        health: []
        attacks:
          - {name: sling, pool: 2, decisive_pool: 2, damage: 5, tags: [thrown]}
        last_attacker: arbalist
