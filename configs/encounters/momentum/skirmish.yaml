format: 1
ruleset: momentum
description: Three a side in the open, at one attack a turn, where tags and reactions decide.
rules: {attacks_per_turn: 1}
sides:
  - name: wardens
    fighters:
      - {id: mira, use: swordsman, at: [3, 5]}
      - {id: tam, use: fencer, at: [3, 7]}
      - {id: wren, use: ranger, at: [1, 6]}
  - name: raiders
    fighters:
      - {id: orc, use: breaker, body: 14, at: [8, 6]}
      - {id: reaver, use: swordsman, weapons: [axe], armor: light, body: 12, at: [8, 4]}
      - {id: lancer, use: net_fighter, weapons: [spear], body: 12, at: [9, 7]}
