format: 1
ruleset: exalted
description: "Solvable: to first blood, a pair of hooks against an armored knight. Spend Initiative to Disarm, or save it?"
rules:
  ban: [move, rush, disengage, withdraw, flurry, aim, delay, clash, full_defense, grapple]
field: {size: [2, 1]}
sides:
  - name: hooks
    fighters:
      - id: tam
        join_battle: 3
        parry: 2
        evasion: 1
        soak: 12
        hardness: 6
        health: []
        attacks:
          - {name: hooks, pool: 4, decisive_pool: 5, damage: 5, tags: [disarming, natural]}
        last_attacker: ser  # As if they had traded blows already, which spares some states.
  - name: knight
    fighters:
      - id: ser
        join_battle: 3
        parry: 2
        evasion: 0
        soak: 12
        hardness: 9
        health: []
        attacks:
          - {name: sword, pool: 4, damage: 5}
        last_attacker: tam
