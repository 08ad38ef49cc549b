format: 1
ruleset: momentum
description: Six rebels must light a beacon, or cut down the six soldiers who hold the yard.
rules: {attacks_per_turn: 1}
map:
  rows:
    - ".......#......"
    - ".............."
    - ".......#...#.."
    - "...#...#......"
    - ".............."
    - ".............."
    - "...#...#......"
    - ".......#...#.."
    - ".............."
objects:
  - {kind: goal, name: beacon, at: [13, 0], side: 0, uses: 14}
sides:
  - name: rebels
    fighters:
      - {id: leader, name: Leader, use: fencer, body: 10, at: [2, 4]}
      - {id: smith, name: Smith, use: breaker, body: 12, at: [2, 5]}
      - {id: poacher, name: Poacher, use: ranger, at: [0, 1]}
      - {id: witch, name: Witch, use: mage, at: [0, 5]}
      - {id: farmer_1, name: Farmer 1, use: pikeman, body: 6, at: [1, 3]}
      - {id: farmer_2, name: Farmer 2, use: bandit, body: 8, at: [1, 7]}
  - name: garrison
    fighters:
      - {id: castellan, name: Castellan, use: warlord, tier: rival, body: 32, at: [10, 4]}
      - {id: guard_1, name: Guard 1, use: guard, body: 18, at: [8, 4]}
      - {id: guard_2, name: Guard 2, use: guard, body: 18, at: [8, 5]}
      - {id: pikeman, name: Pikeman, use: pikeman, at: [9, 5]}
      - {id: bowman_1, name: Bowman 1, use: sniper, at: [12, 1]}
      - {id: bowman_2, name: Bowman 2, use: sniper, at: [12, 8]}
