format: 1
ruleset: exalted
description: Pirates board a barge, with slingers in the bow of each boat.
field:
  size: [7, 5]
  zones:
    - {at: [1, 2], cover: light}
    - {at: [5, 2], cover: light}
    - {at: [3, 1], difficult: true}
sides:
  - name: crew
    fighters:
      - {id: master, name: Master, use: duelist, attacks: [sword, knife], willpower_points: 2, at: [2, 2]}
      - {id: marine, name: Marine, use: soldier, count: 2, at: [2, 2]}
      - id: slinger
        name: Slinger
        at: [1, 2]
        sheet: {strength: 3, dexterity: 4, thrown: 3, melee: 2, athletics: 3, awareness: 3, dodge: 3}
        attacks: [sling, club]
  - name: pirates
    fighters:
      - id: captain
        name: Captain
        at: [3, 2]
        join_battle: 8
        movement: 7
        parry: 5
        evasion: 4
        soak: 6
        armor_soak: 3
        attacks:
          - {name: cutlass, pool: 11, decisive_pool: 9, damage: 12, overwhelming: 2, tags: [disarming]}
      - {id: boarder, name: Boarder, use: bandit, count: 2, at: [3, 2]}
      - {id: lookout, name: Lookout, use: assassin, attacks: [throwing_knives, knife], at: [4, 2]}
