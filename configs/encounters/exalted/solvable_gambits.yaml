format: 1
ruleset: exalted
description: "Solvable: a hooked blade against a rider. Unhorse, disarm, or just strike?"
rules:
  ban: [move, rush, disengage, withdraw, flurry, aim, grapple, delay, clash, full_defense]
field: {size: [2, 1]}
sides:
  - name: hook
    fighters:
      - id: tam
        join_battle: 3
        parry: 1
        evasion: 1
        soak: 6
        health: [0]
        last_attacker: ser
        attacks:
          - {name: hook, pool: 4, decisive_pool: 4, damage: 5, tags: [disarming, natural]}
  - name: sword
    fighters:
      - id: ser
        join_battle: 3
        parry: 3
        evasion: 0
        soak: 6
        hardness: 8
        strength: 0
        health: [0]
        last_attacker: tam
        attacks:
          - {name: sword, pool: 4, decisive_pool: 4, damage: 5}
