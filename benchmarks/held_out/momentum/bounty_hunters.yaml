format: 1
ruleset: momentum
description: A mancatcher and bolas against an outlaw and her archer, in a ruined mill.
rules: {attacks_per_turn: 2}
map:
  rows:
    - "..........."
    - "....##.##.."
    - "....#...#.."
    - "........#.."
    - "....#......"
    - "....#####.."
    - "..........."
sides:
  - name: hunters
    fighters:
      - {id: catcher, name: Catcher, use: net_fighter, weapons: [mancatcher, short_sword], strength: 1, body: 16,
         at: [0, 3]}
      - {id: thrower, name: Thrower, use: net_fighter, weapons: [bolas, axe], strength: 1, body: 16, at: [1, 5]}
  - name: outlaws
    fighters:
      - {id: outlaw, name: Outlaw, use: fencer, body: 16, at: [5, 3]}
      - {id: archer, name: Archer, use: ranger, body: 16, at: [7, 2]}
