format: 1
ruleset: exalted
description: Six conspirators, two of them hidden, meet the household guard in a pillared hall.
rules: {preset: corebook}
field:
  size: [9, 7]
  zones:
    - {at: [3, 2], cover: heavy}
    - {at: [3, 4], cover: heavy}
    - {at: [6, 3], cover: light}
sides:
  - name: conspirators
    fighters:
      - {id: general, name: General, use: adept, attacks: [sword], mote_pool: 15, at: [4, 3]}
      - {id: officer, name: Officer, use: soldier, count: 3, at: [4, 3]}
      - {id: left_knife, name: Left Knife, use: assassin, cover: heavy, hidden: true, at: [3, 2]}
      - {id: right_knife, name: Right Knife, use: assassin, cover: heavy, hidden: true, at: [3, 4]}
  - name: household
    fighters:
      - id: champion
        name: Champion
        at: [5, 3]
        sheet: {strength: 5, dexterity: 5, stamina: 4, wits: 3, melee: 5, brawl: 3, athletics: 3, awareness: 4,
                dodge: 2}
        armor: jade_plate
        attacks: [jade_maul]
      - {id: guard, name: Guard, use: soldier, count: 3, at: [5, 3]}
      - {id: wrestler, name: Wrestler, use: duelist, at: [5, 3]}
      - {id: archer, name: Archer, use: archer, at: [6, 3]}
