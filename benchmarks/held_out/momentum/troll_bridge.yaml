format: 1
ruleset: momentum
description: A thick-skinned troll holds a bridge against two adventurers.
map:
  rows:
    - "....###...."
    - "....###...."
    - "..........."
    - "..........."
    - "....###...."
    - "....###...."
sides:
  - name: troll
    fighters:
      - id: troll
        name: Troll
        at: [5, 2]
        tier: nemesis
        size: huge
        steadfast: true
        defends: false
        body: 54
        strength: 2
        soak: 2
        weapons: [{name: tree trunk, strike: 6, properties: [heavy, reach]}]
        abilities:
          weapon: {talent: 6, training: 6}
          maneuver: {talent: 4, training: 4}
          resisting: {talent: 10, training: 8}
  - name: adventurers
    fighters:
      - {id: axeman, name: Axeman, use: swordsman, weapons: [axe], body: 14, at: [1, 2]}
      - {id: rogue, name: Rogue, use: fencer, poisoner: true, doses: 2, body: 12, at: [1, 3]}
