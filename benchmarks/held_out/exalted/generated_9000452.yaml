format: 1
ruleset: exalted
description: Drawn by the generator at seed 9000452.
rules: {preset: corebook}
field:
  size: [11, 11]
  zones:
  - at: [5, 5]
    cover: heavy
    difficulty: 1
  - at: [6, 4]
    cover: heavy
    difficulty: 1
  - at: [6, 5]
    cover: light
  - at: [4, 5]
    difficult: true
  - at: [3, 5]
    difficult: true
sides:
- name: red
  fighters:
  - id: red_1
    sheet: {strength: 5, stamina: 4, perception: 2, wits: 3, dexterity: 5, athletics: 4, awareness: 3, dodge: 2,
            stealth: 3,
      archery: 3, brawl: 3, melee: 3, thrown: 3}
    attacks: []
    armor: plate
    health: [0, 1, 1, 2, 2, 2, 4]
    at: [5, 5]
  - id: red_2
    sheet: {strength: 3, stamina: 2, perception: 4, wits: 4, dexterity: 3, athletics: 3, awareness: 2, dodge: 2,
            stealth: 4,
      archery: 3, brawl: 1, melee: 3, thrown: 3}
    attacks: [jade_blade]
    armor: mail
    health: [0, 1, 1, 1, 2, 2, 3]
    charms: [answering_edge, sure_stroke, bronze_skin, needle_eye]
    willpower_points: 5
    solar: true
    essence: 3
    at: [5, 5]
  - id: red_3
    sheet: {strength: 2, stamina: 3, perception: 2, wits: 3, dexterity: 5, athletics: 4, awareness: 4, dodge: 3,
            stealth: 4,
      archery: 3, brawl: 1, melee: 3, thrown: 3}
    attacks: [pike]
    armor: jade_mail
    at: [5, 5]
  - id: red_4
    sheet: {strength: 3, stamina: 4, perception: 2, wits: 2, dexterity: 3, athletics: 1, awareness: 1, dodge: 2,
            stealth: 2,
      archery: 2, brawl: 0, melee: 2, thrown: 2}
    attacks: [jade_maul]
    armor: leathers
    willpower_points: 3
    at: [5, 5]
  - id: red_5
    sheet: {strength: 4, stamina: 2, perception: 4, wits: 3, dexterity: 5, athletics: 1, awareness: 4, dodge: 3,
            stealth: 4,
      archery: 4, brawl: 4, melee: 4, thrown: 4}
    attacks: [mace]
    armor: leathers
    at: [5, 5]
- name: blue
  fighters:
  - id: blue_1
    sheet: {strength: 3, stamina: 2, perception: 3, wits: 3, dexterity: 3, athletics: 1, awareness: 3, dodge: 2,
            stealth: 4,
      archery: 2, brawl: 2, melee: 2, thrown: 2}
    attacks: [club]
    armor: leathers
    charms: [seam_finder, sure_stroke]
    willpower_points: 2
    solar: true
    essence: 3
    at: [5, 5]
  - id: blue_2
    sheet: {strength: 4, stamina: 4, perception: 3, wits: 3, dexterity: 4, athletics: 4, awareness: 3, dodge: 3,
            stealth: 4,
      archery: 3, brawl: 1, melee: 3, thrown: 3}
    attacks: [sledge]
    armor: jade_mail
    mount_speed: 4
    at: [5, 5]
  - id: blue_3
    sheet: {strength: 2, stamina: 4, perception: 2, wits: 4, dexterity: 4, athletics: 1, awareness: 4, dodge: 4,
            stealth: 4,
      archery: 3, brawl: 3, melee: 3, thrown: 3}
    attacks: [mace]
    armor: plate
    health: [0, 1, 1, 2, 2, 2, 2, 4]
    willpower_points: 2
    at: [5, 5]
  - id: blue_4
    sheet:
      strength: 4
      stamina: 2
      perception: 4
      wits: 2
      dexterity: 4
      athletics: 1
      awareness: 4
      dodge: 4
      stealth: 1
      archery: 3
      brawl: 3
      melee: 3
      thrown: 3
      quick_draw: {archery: 4, brawl: 4, melee: 4, thrown: 4}
    attacks: [sword, knife]
    armor: jade_mail
    health: [0, 1, 1, 1, 2, 2, 2, 2, 3]
    at: [5, 5]
  - id: blue_5
    sheet: {strength: 4, stamina: 4, perception: 4, wits: 3, dexterity: 4, athletics: 2, awareness: 4, dodge: 2,
            stealth: 3,
      archery: 2, brawl: 1, melee: 2, thrown: 2}
    attacks: [hook_swords]
    armor: mail
    charms: [mountain_splitter, gathering_storm, needle_eye, turning_leaf]
    willpower_points: 2
    solar: true
    essence: 1
    at: [5, 5]
