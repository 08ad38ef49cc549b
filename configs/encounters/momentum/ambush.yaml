format: 1
ruleset: momentum
description: A poisoner, a sniper and goblins take three travellers by surprise.
rules: {attacks_per_turn: 2, focus: advantage}
map:
  walls: [[3, 2], [4, 2], [8, 3], [8, 4], [2, 8], [3, 8], [7, 9], [8, 9]]
sides:
  - name: travellers
    fighters:
      - {id: mira, use: swordsman, surprised: true, at: [6, 6]}
      - {id: sage, use: mage, surprised: true, at: [5, 6]}
      - {id: bram, use: brawler, surprised: true, at: [4, 6]}
  - name: ambushers
    fighters:
      - {id: assassin, use: assassin, body: 18, strength: 2, at: [9, 4]}
      - {id: sniper, use: sniper, at: [5, 11]}
      - {id: goblin_1, name: goblin 1, use: goblin, at: [3, 1]}
      - {id: goblin_2, name: goblin 2, use: goblin, at: [2, 9]}
      - {id: goblin_3, name: goblin 3, use: goblin, at: [8, 10]}
