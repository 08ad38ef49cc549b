format: 1
ruleset: exalted
description: "To first blood, a sledge against a sabre. Smashing lays the fencer prone, and rising is hard."
rules:
  ban: [move, rush, disengage, withdraw, flurry, aim, grapple, disarm, delay, clash, full_defense]
field: {size: [1, 1]}
sides:
  - fighters:
      - id: smith
        join_battle: 2
        parry: 1
        evasion: 0
        soak: 12
        hardness: 6
        health: []
        attacks:
          - {name: sledge, pool: 4, decisive_pool: 3, damage: 5, tags: [smashing]}
        last_attacker: fencer
  - fighters:
      - id: fencer
        join_battle: 2
        parry: 1
        evasion: 0
        soak: 12
        hardness: 6
        dodge: 2
        health: []
        attacks:
          - {name: sabre, pool: 4, decisive_pool: 4, damage: 5}
        last_attacker: smith
