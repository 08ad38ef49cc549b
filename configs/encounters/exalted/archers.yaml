format: 1
ruleset: exalted
description: Soldiers cross a marsh to reach archers behind a wall.
rules: {preset: corebook}
field:
  zones:
    - {at: [3, 5], cover: heavy}
    - {at: [1, 5], cover: light}
    - {at: [5, 4], difficult: true}
    - {at: [5, 5], difficult: true}
    - {at: [5, 6], difficult: true}
    - {at: [6, 4], cover: light}
sides:
  - name: archers
    fighters:
      - {id: archer, name: Archer, use: archer, count: 2, at: [3, 5], cover: heavy}
  - name: soldiers
    fighters:
      - {id: soldier, name: Soldier, use: soldier, count: 2, at: [6, 5]}
