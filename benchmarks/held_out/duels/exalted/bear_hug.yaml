format: 1
ruleset: exalted
description: "To first blood, a clumsy wrestler against a spear. A Savage cannot miss."
rules:
  ban: [move, rush, disengage, withdraw, flurry, aim, disarm, delay, clash, full_defense, throw, restrain]
sides:
  - fighters:
      - id: wrestler
        join_battle: 2
        parry: 1
        evasion: 1
        soak: 12
        hardness: 6
        grapple: 4
        grapple_control: 2
        health: []
        attacks:
          - {name: unarmed, pool: 2, decisive_pool: 1, damage: 5}
        last_attacker: hunter
  - fighters:
      - id: hunter
        join_battle: 2
        parry: 1
        evasion: 0
        soak: 12
        hardness: 3
        grapple: 0
        grapple_control: 0
        health: []
        attacks:
          - {name: spear, pool: 2, decisive_pool: 3, damage: 5}
        last_attacker: wrestler
