format: 1
ruleset: exalted
description: Three travellers refuse the toll of a robber knight, his crossbowman and his dog.
field:
  size: [9, 5]
  zones:
    - {at: [4, 1], difficult: true}
    - {at: [4, 3], difficult: true}
    - {at: [6, 2], cover: light}
sides:
  - name: travellers
    fighters:
      - {id: guard, name: Guard, use: soldier, at: [3, 2]}
      - {id: swordswoman, name: Swordswoman, use: duelist, at: [3, 2]}
      - {id: drover, name: Drover, use: militia, at: [3, 2]}
  - name: robbers
    fighters:
      - id: knight
        name: Knight
        at: [5, 2]
        sheet: {strength: 4, dexterity: 5, stamina: 4, wits: 3, melee: 4, brawl: 3, athletics: 3, awareness: 3,
                dodge: 2}
        armor: plate
        attacks: [great_axe]
      - {id: crossbowman, name: Crossbowman, use: archer, attacks: [crossbow, short_sword], at: [6, 2]}
      - {id: mastiff, name: Mastiff, use: wolf, soak: 6, at: [5, 2]}
