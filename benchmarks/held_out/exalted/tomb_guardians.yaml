format: 1
ruleset: exalted
description: Three grave robbers wake a bronze sentinel and a crowd of the walking dead.
sides:
  - name: robbers
    fighters:
      - {id: breaker, name: Breaker, use: brute, at: [4, 5]}
      - {id: exorcist, name: Exorcist, use: adept, mote_pool: 15, charms: [seam_finder], at: [4, 5]}
      - {id: cutter, name: Cutter, use: militia, at: [4, 5]}
  - name: tomb
    fighters:
      - id: sentinel
        name: Sentinel
        at: [5, 5]
        join_battle: 5
        movement: 3
        parry: 5
        soak: 14
        armor_soak: 6
        hardness: 3
        health: [0, 0, 1, 1, 1, 2, 2, 4]
        attacks:
          - {name: bronze fist, pool: 14, decisive_pool: 11, damage: 16, overwhelming: 3,
             tags: [natural, bashing, smashing]}
      - id: dead
        name: The Dead
        at: [6, 5]
        join_battle: 2
        movement: 2
        parry: 2
        evasion: 1
        soak: 3
        group: {size: 3, drill: poor, perfect_morale: true}
        attacks:
          - {name: nails, pool: 8, damage: 10, tags: [natural]}
