format: 1
ruleset: exalted
description: "To first blood, an adept with 2 motes a round against a better sword. They buy a die or a point of Defense."
rules:
  ban: [move, rush, disengage, withdraw, flurry, aim, grapple, disarm, delay, clash, full_defense, half]
sides:
  - fighters:
      - id: adept
        join_battle: 2
        parry: 1
        evasion: 0
        soak: 12
        hardness: 4
        mote_pool: 2
        dice_cap: 1
        defense_cap: 1
        health: []
        attacks:
          - {name: staff, pool: 2, decisive_pool: 3, damage: 5}
        last_attacker: soldier
  - fighters:
      - id: soldier
        join_battle: 1
        parry: 1
        evasion: 0
        soak: 12
        hardness: 5
        health: []
        attacks:
          - {name: sword, pool: 4, decisive_pool: 5, damage: 5}
        last_attacker: adept
