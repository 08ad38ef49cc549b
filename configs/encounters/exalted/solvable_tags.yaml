format: 1
ruleset: exalted
description: "Solvable: an axe that chops through Hardness against a spear that pierces armor."
rules:
  ban: [move, rush, disengage, withdraw, flurry, aim, grapple, disarm, delay, clash]
sides:
  - name: axe
    fighters:
      - id: bram
        join_battle: 3
        parry: 2
        evasion: 1
        soak: 7
        armor_soak: 2
        health: [0]
        last_attacker: isa
        attacks:
          - {name: axe, pool: 4, decisive_pool: 4, damage: 5, tags: [chopping]}
  - name: spear
    fighters:
      - id: isa
        join_battle: 3
        parry: 2
        evasion: 1
        soak: 7
        hardness: 6
        health: [0]
        last_attacker: bram
        attacks:
          - {name: spear, pool: 4, decisive_pool: 4, damage: 5, tags: [piercing]}
