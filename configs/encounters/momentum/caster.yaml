format: 1
ruleset: momentum
description: A warlock behind two guards builds spells, while a party tries to reach him.
rules: {attacks_per_turn: 2}
sides:
  - name: party
    fighters:
      - {id: mira, use: swordsman, at: [2, 5]}
      - {id: wren, use: ranger, at: [0, 3]}
      - {id: sage, use: mage, at: [0, 7]}
  - name: coven
    fighters:
      - {id: warlock, use: warlock, body: 16, at: [11, 6]}
      - {id: guard_1, name: guard 1, use: guard, at: [9, 5]}
      - {id: guard_2, name: guard 2, use: guard, at: [9, 7]}
