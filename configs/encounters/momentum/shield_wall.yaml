format: 1
ruleset: momentum
description: Two shields and a pike hold a doorway against an axe gang.
rules: {attacks_per_turn: 2}
map:
  rows:
    - ".....#......"
    - ".....#......"
    - ".....#......"
    - "............"
    - "............"
    - ".....#......"
    - ".....#......"
    - ".....#......"
sides:
  - name: garrison
    fighters:
      - {id: left_shield, name: left shield, use: guard, at: [5, 3]}
      - {id: right_shield, name: right shield, use: guard, at: [5, 4]}
      - {id: pikeman, use: pikeman, at: [4, 3]}
  - name: raiders
    fighters:
      - {id: chief, use: breaker, at: [9, 4]}
      - {id: bandit_1, name: bandit 1, use: bandit, at: [9, 2]}
      - {id: bandit_2, name: bandit 2, use: bandit, at: [10, 3]}
