format: 1
ruleset: exalted
description: "Solvable: to first blood, an axe that chops through Hardness against a spear that pierces armor."
rules:
  ban: [move, rush, disengage, withdraw, flurry, aim, grapple, disarm, delay, clash]
sides:
  - name: axe
    fighters:
      - id: bram
        join_battle: 3
        parry: 1
        evasion: 1
        soak: 7
        armor_soak: 3
        hardness: 6
        health: []
        attacks:
          - {name: axe, pool: 3, decisive_pool: 4, damage: 5, tags: [chopping]}
        last_attacker: isa  # As if they had traded blows already, which spares some states.
  - name: spear
    fighters:
      - id: isa
        join_battle: 3
        parry: 1
        evasion: 1
        soak: 7
        hardness: 7
        health: []
        attacks:
          - {name: spear, pool: 3, decisive_pool: 4, damage: 5, tags: [piercing]}
        last_attacker: bram
