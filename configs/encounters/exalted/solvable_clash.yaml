format: 1
ruleset: exalted
description: "Solvable: a great sword that wins clashes against a quicker blade. When is it worth a Delay?"
rules:
  ban: [move, rush, disengage, withdraw, flurry, aim, grapple, disarm, full_defense]
sides:
  - name: great sword
    fighters:
      - id: oda
        join_battle: 3
        parry: 1
        evasion: 1
        soak: 6
        health: [0]
        last_attacker: wren
        attacks:
          - {name: great sword, pool: 3, decisive_pool: 3, damage: 5, tags: [two-handed]}
  - name: sabre
    fighters:
      - id: wren
        join_battle: 3
        parry: 2
        evasion: 1
        soak: 6
        health: [0]
        last_attacker: oda
        attacks:
          - {name: sabre, pool: 3, decisive_pool: 3, damage: 5}
