format: 1
ruleset: momentum
description: One warlord with 6 Momentum against a party of four.
sides:
  - name: party
    fighters:
      - {id: mira, use: swordsman, at: [3, 5]}
      - {id: bram, use: brawler, at: [3, 7]}
      - {id: tam, use: fencer, at: [2, 6]}
      - {id: wren, use: ranger, at: [1, 4]}
  - name: warlord
    fighters:
      - {id: warlord, use: warlord, at: [8, 6]}
