format: 1
ruleset: exalted
description: A young Solar is run to ground by two monks with elemental Charms.
rules: {preset: corebook}
sides:
  - name: outlaw
    fighters:
      - id: outlaw
        name: Outlaw
        sheet: {strength: 4, dexterity: 5, stamina: 4, wits: 4, melee: 5, brawl: 3, athletics: 3, awareness: 4,
                dodge: 3}
        armor: jade_silks
        attacks:
          - {name: sun blade, weight: heavy, artifact: true, tags: [chopping, two-handed]}
        health: [0, 1, 1, 1, 2, 2, 2, 2, 2, 4]
        solar: true
        essence: 3
        willpower_points: 5
        charms: [sure_stroke, turning_leaf, still_center, last_word]
  - name: hunt
    fighters:
      - id: monk
        name: Monk
        count: 2
        join_battle: 8
        movement: 7
        parry: 5
        evasion: 4
        soak: 9
        armor_soak: 4
        hardness: 4
        mote_pool: 24
        dice_cap: 4
        defense_cap: 2
        willpower_points: 2
        attacks:
          - {name: staff, pool: 11, decisive_pool: 9, damage: 13, overwhelming: 3, tags: [bashing, reaching]}
        charms:
          - {name: Ember Palm, type: supplemental, cost: {motes: 4}, effects: {raw_damage: 3, decisive_damage: 1}}
          - {name: Granite Poise, type: reflexive, cost: {motes: 2}, effects: {soak: 3}}
