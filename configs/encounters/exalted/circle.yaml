format: 1
ruleset: exalted
name: A circle against a hunt
description: >
  Four young Solars are run to ground at a burning mill. The hunt has a venomous war beast of Legendary Size,
  and its soldiers are a round behind.
rules: {preset: corebook}
field:
  size: [9, 7]
  zones:
    - {at: [2, 2], cover: heavy}
    - {at: [4, 2], hazard: {difficulty: 3, damage: 4}}
gambits:
  - {name: Leg Sweep, difficulty: 3, effects: {knock_prone: true, drain_initiative: 2}}
catalog:
  fighters:
    chosen: {solar: true, essence: 2, willpower: 6, willpower_points: 5, health: [0, 1, 1, 1, 2, 2, 2, 2, 4]}
    hunter:
      sheet: {strength: 4, dexterity: 5, stamina: 4, perception: 3, wits: 4, melee: 5, archery: 5, brawl: 3,
              athletics: 3, awareness: 4, dodge: 3, resistance: 3, specialties: [melee, archery]}
      armor: jade_mail
      health: [0, 1, 1, 1, 2, 2, 2, 2, 4]
      essence: 3
      mote_pool: 40
      dice_cap: 6
      defense_cap: 3
      willpower: 6
      willpower_points: 4
sides:
  - name: circle
    fighters:
      - id: swordswoman
        name: Swordswoman
        use: chosen
        at: [3, 3]
        sheet: {strength: 3, dexterity: 5, stamina: 3, wits: 3, melee: 5, athletics: 3, awareness: 3, dodge: 2,
                resistance: 2, specialties: [melee]}
        armor: jade_mail
        attacks: [jade_blade]
        charms: [sure_stroke, mounting_pressure, hungry_edge, threefold_cut, second_thought, reaping_circle,
                 still_center, answering_edge, last_instant, dulled_point, old_scars]
      - id: brawler
        name: Brawler
        use: chosen
        at: [3, 3]
        sheet: {strength: 5, dexterity: 4, stamina: 5, wits: 3, brawl: 5, athletics: 3, awareness: 2, dodge: 2,
                resistance: 4, specialties: [brawl]}
        armor: jade_silks
        health: [0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 4]
        charms: [heavy_hand, toppling_blow, seam_finder, blood_price, red_fury, bronze_skin, dulled_point, unbroken,
                 sure_footing, old_scars]
      - id: archer
        name: Archer
        use: chosen
        at: [2, 2]
        cover: heavy
        sheet: {strength: 3, dexterity: 5, stamina: 2, perception: 4, wits: 4, archery: 5, athletics: 3, awareness: 4,
                dodge: 5, resistance: 1}
        armor: jade_silks
        attacks: [jade_bow]
        charms: [needle_eye, patient_edge, mounting_pressure, last_word, lingering_wound, turning_leaf, empty_sleeve,
                 ebbing_tide, last_instant]
      - id: sorcerer
        name: Sorcerer
        use: chosen
        at: [2, 3]
        sheet: {strength: 2, dexterity: 4, stamina: 2, perception: 4, wits: 4, thrown: 4, athletics: 2, awareness: 3,
                dodge: 4, resistance: 2}
        armor: jade_silks
        attacks: [throwing_knives]
        charms: [glass_rain, adder_kiss, sure_stroke, war_stance, turning_leaf, empty_sleeve, second_wind]
  - name: hunt
    fighters:
      - id: captain
        name: Captain
        use: hunter
        at: [5, 3]
        attacks: [jade_blade]
        charms: [sure_stroke, hungry_edge, threefold_cut, still_center, last_instant, old_scars]
      - id: monk
        name: Monk
        use: hunter
        at: [5, 3]
        attacks: [jade_maul]
        charms: [heavy_hand, mountain_splitter, toppling_blow, bronze_skin, dulled_point, sure_footing]
      - id: outrider
        name: Outrider
        use: hunter
        at: [6, 4]
        attacks: [jade_bow, sword]
        charms: [needle_eye, patient_edge, lingering_wound, turning_leaf, empty_sleeve]
      - id: lieutenant
        name: Lieutenant
        use: hunter
        at: [6, 3]
        attacks: [sword]
        charms: [sure_stroke, turning_leaf, old_scars]
      - {id: beast, name: Beast, use: war_beast, at: [5, 3]}
      - {id: soldiers, name: Company, use: legion, at: [5, 3], arrives: 2, group: {size: 2, drill: average}}
