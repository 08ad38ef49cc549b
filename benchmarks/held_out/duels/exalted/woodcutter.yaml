format: 1
ruleset: exalted
description: "To first blood, an axe against a guard with high Hardness, which Chopping lowers."
rules:
  ban: [move, rush, disengage, withdraw, flurry, aim, grapple, disarm, delay, clash, full_defense]
sides:
  - fighters:
      - id: woodcutter
        join_battle: 2
        parry: 0
        evasion: 0
        soak: 12
        hardness: 7
        health: []
        attacks:
          - {name: axe, pool: 3, decisive_pool: 4, damage: 5, tags: [chopping]}
        last_attacker: guard
  - fighters:
      - id: guard
        join_battle: 2
        parry: 0
        evasion: 0
        soak: 12
        hardness: 9
        health: []
        attacks:
          - {name: sword, pool: 3, decisive_pool: 2, damage: 5}
        last_attacker: woodcutter
