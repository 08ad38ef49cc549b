format: 1
ruleset: exalted
description: A bear that mauls and grapples, against two hunters.
field:
  zones:
    - {at: [5, 4], difficult: true}
    - {at: [7, 5], cover: light}
sides:
  - name: bear
    fighters:
      - id: bear
        name: Bear
        at: [4, 5]
        join_battle: 6
        movement: 6
        strength: 6
        grapple_control: 10
        parry: 4
        evasion: 2
        soak: 11
        hardness: 3
        health: [0, 0, 1, 1, 1, 1, 2, 2, 2, 4]
        attacks:
          - {name: claws, pool: 12, decisive_pool: 9, damage: 15, tags: [natural, grappling]}
  - name: hunters
    fighters:
      - {id: spearman, name: Spearman, use: duelist, attacks: [spear], at: [5, 5]}
      - {id: tracker, name: Tracker, use: archer, attacks: [bow, knife], at: [7, 5]}
