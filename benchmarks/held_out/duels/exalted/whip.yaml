format: 1
ruleset: exalted
description: "To first blood, a whip against a sword, whose owner is little use once Disarmed."
rules:
  ban: [move, rush, disengage, withdraw, flurry, aim, grapple, delay, clash, full_defense]
field: {size: [2, 1]}
sides:
  - fighters:
      - id: drover
        join_battle: 2
        parry: 1
        evasion: 0
        soak: 12
        hardness: 6
        health: []
        attacks:
          - {name: whip, pool: 3, decisive_pool: 4, damage: 5, tags: [disarming]}
        last_attacker: soldier
  - fighters:
      - id: soldier
        join_battle: 2
        parry: 1
        evasion: 0
        soak: 12
        hardness: 8
        health: []
        attacks:
          - {name: sword, pool: 3, decisive_pool: 4, damage: 5}
          - {name: unarmed, pool: 1, damage: 5}
        last_attacker: drover
