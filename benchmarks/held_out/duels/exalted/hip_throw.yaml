format: 1
ruleset: exalted
description: "To first blood, bare hands against armor. A throw adds dice, and leaves the victim prone."
rules:
  ban: [move, rush, disengage, withdraw, flurry, aim, disarm, delay, clash, full_defense, savage, restrain]
sides:
  - fighters:
      - id: monk
        join_battle: 2
        parry: 1
        evasion: 1
        soak: 12
        hardness: 6
        grapple: 4
        grapple_control: 3
        health: []
        attacks:
          - {name: unarmed, pool: 2, decisive_pool: 1, damage: 5}
        last_attacker: soldier
  - fighters:
      - id: soldier
        join_battle: 2
        parry: 1
        evasion: 0
        soak: 12
        hardness: 4
        grapple: 0
        grapple_control: 0
        dodge: 3
        health: []
        attacks:
          - {name: sword, pool: 2, decisive_pool: 3, damage: 5}
        last_attacker: monk
