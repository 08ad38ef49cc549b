format: 1
ruleset: momentum
description: A hedge wizard among standing stones, and the witch hunter who has found him.
rules: {focus: advantage}
map:
  rows:
    - ".........."
    - "...#...#.."
    - ".........."
    - ".#...#...."
    - ".........."
    - "...#...#.."
    - ".........."
sides:
  - name: wizard
    fighters:
      - id: wizard
        name: Wizard
        at: [0, 2]
        tier: rival
        steadfast: true
        body: 24
        spirit: 12
        weapons: [{name: staff, strike: 4, properties: [reach]}]
        spells: [spark, frost_lance, hold, mend]
        abilities:
          casting: {talent: 8, training: 8, modifier: 1}
          maneuver: {talent: 6, training: 6}
  - name: hunter
    fighters:
      - {id: hunter, name: Hunter, use: ranger, abjuration: 5, body: 12, potions: 1, at: [9, 4]}
