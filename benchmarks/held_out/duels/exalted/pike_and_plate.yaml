format: 1
ruleset: exalted
description: "To first blood, a pike against plate, where Piercing costs 1 Initiative."
rules:
  preset: corebook
  ban: [move, rush, disengage, withdraw, flurry, aim, grapple, disarm, delay, clash, full_defense]
sides:
  - fighters:
      - id: pikeman
        join_battle: 2
        parry: 1
        evasion: 0
        soak: 12
        hardness: 6
        health: []
        attacks:
          - {name: pike, pool: 2, decisive_pool: 3, damage: 7, tags: [piercing]}
        last_attacker: knight
  - fighters:
      - id: knight
        join_battle: 2
        parry: 1
        evasion: 0
        soak: 8
        hardness: 6
        armor_soak: 4
        health: []
        attacks:
          - {name: sword, pool: 3, decisive_pool: 4, damage: 5}
        last_attacker: pikeman
