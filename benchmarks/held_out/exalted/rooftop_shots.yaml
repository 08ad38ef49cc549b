format: 1
ruleset: exalted
description: One sharpshooter against another, across roofs with chimneys for cover.
field:
  size: [9, 7]
  zones:
    - {at: [2, 3], cover: light}
    - {at: [5, 3], cover: heavy, difficulty: 2}
    - {at: [4, 2], cover: light}
    - {at: [3, 3], difficult: true}
sides:
  - name: watch
    fighters:
      - id: marksman
        name: Marksman
        at: [2, 3]
        sheet: {strength: 3, dexterity: 4, stamina: 3, perception: 4, wits: 3, archery: 4, melee: 2,
                athletics: 2, awareness: 3, dodge: 2}
        armor: leathers
        attacks: [longbow, club]
  - name: thief
    fighters:
      - id: thief
        name: Thief
        at: [4, 2]
        sheet: {strength: 3, dexterity: 4, stamina: 3, wits: 4, thrown: 4, melee: 3, athletics: 4, awareness: 2,
                dodge: 3, stealth: 4, quick_draw: {melee: 1}}
        attacks: [javelin, short_sword]
