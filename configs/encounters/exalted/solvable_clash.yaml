format: 1
ruleset: exalted
description: "Solvable: to first blood, a great sword that wins clashes against a surer sabre. When does Delay pay?"
rules:
  ban: [move, rush, disengage, withdraw, flurry, aim, grapple, disarm, full_defense]
sides:
  - name: great sword
    fighters:
      - id: oda
        join_battle: 4
        parry: 1
        evasion: 1
        soak: 12
        hardness: 5
        health: []
        attacks:
          - {name: great sword, pool: 2, damage: 5, tags: [two-handed]}
        last_attacker: wren  # As if they had traded blows already, which spares some states.
  - name: sabre
    fighters:
      - id: wren
        join_battle: 3
        parry: 1
        evasion: 1
        soak: 12
        hardness: 4
        health: []
        attacks:
          - {name: sabre, pool: 3, damage: 5}
        last_attacker: oda
