format: 1
ruleset: exalted
description: "To first blood, paired blades against a sword. They have no Parry, and are at their best in a clash."
rules:
  ban: [move, rush, disengage, withdraw, flurry, aim, grapple, disarm, full_defense]
sides:
  - fighters:
      - id: dancer
        join_battle: 2
        parry: 0
        evasion: 0
        soak: 12
        hardness: 5
        health: []
        attacks:
          - {name: twin blades, pool: 1, decisive_pool: 2, damage: 5, tags: [paired]}
        last_attacker: soldier
  - fighters:
      - id: soldier
        join_battle: 2
        parry: 1
        evasion: 0
        soak: 12
        hardness: 2
        health: []
        attacks:
          - {name: sword, pool: 1, decisive_pool: 2, damage: 5}
        last_attacker: dancer
