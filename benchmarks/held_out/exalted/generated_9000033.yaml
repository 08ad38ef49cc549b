format: 1
ruleset: exalted
description: Drawn by the generator at seed 9000033.
rules: {preset: quickref}
field:
  size: [7, 7]
sides:
- name: red
  fighters:
  - id: red_1
    sheet: {strength: 4, stamina: 2, perception: 3, wits: 4, dexterity: 5, athletics: 2, awareness: 4, dodge: 1,
            stealth: 3,
      archery: 2, brawl: 1, melee: 2, thrown: 2}
    attacks: [sledge]
    armor: leathers
    charms: [bronze_skin, turning_leaf, mountain_splitter, gathering_storm]
    willpower_points: 0
    solar: true
    essence: 2
    at: [2, 2]
  - id: red_2
    sheet:
      strength: 2
      stamina: 4
      perception: 2
      wits: 4
      dexterity: 4
      athletics: 2
      awareness: 3
      dodge: 2
      stealth: 4
      archery: 2
      brawl: 0
      melee: 2
      thrown: 2
      quick_draw: {archery: 4, brawl: 4, melee: 4, thrown: 4}
    attacks: [jade_bow, knife]
    armor: leathers
    mount_speed: 2
    charms: [answering_edge, bronze_skin, last_word, second_wind]
    willpower_points: 4
    solar: true
    essence: 1
    at: [2, 3]
  - id: red_3
    sheet:
      strength: 2
      stamina: 3
      perception: 3
      wits: 4
      dexterity: 3
      athletics: 4
      awareness: 4
      dodge: 1
      stealth: 2
      archery: 4
      brawl: 3
      melee: 4
      thrown: 4
      quick_draw: {archery: 4, brawl: 4, melee: 4, thrown: 4}
    attacks: [crossbow, knife]
    armor: mail
    health: [0, 1, 1, 1, 2, 2, 2, 2, 3]
    stunt: 1
    at: [2, 3]
  - id: red_4
    sheet:
      strength: 2
      stamina: 2
      perception: 3
      wits: 4
      dexterity: 5
      athletics: 2
      awareness: 1
      dodge: 2
      stealth: 1
      archery: 4
      brawl: 2
      melee: 4
      thrown: 4
      quick_draw: {archery: 4, brawl: 4, melee: 4, thrown: 4}
    attacks: [longbow, knife]
    armor: jade_mail
    at: [2, 2]
  - id: red_5
    sheet: {strength: 4, stamina: 3, perception: 3, wits: 2, dexterity: 5, athletics: 2, awareness: 3, dodge: 3,
            stealth: 3,
      archery: 2, brawl: 1, melee: 2, thrown: 2}
    attacks: [spear]
    armor: mail
    willpower_points: 2
    at: [2, 2]
  - id: red_6
    sheet: {strength: 3, stamina: 3, perception: 2, wits: 4, dexterity: 4, athletics: 4, awareness: 4, dodge: 3,
            stealth: 3,
      archery: 2, brawl: 2, melee: 2, thrown: 2}
    attacks: [short_sword]
    armor: plate
    charms: [seam_finder]
    willpower_points: 4
    solar: true
    essence: 2
    at: [2, 3]
- name: blue
  fighters:
  - id: blue_1
    sheet: {strength: 4, stamina: 2, perception: 3, wits: 4, dexterity: 5, athletics: 2, awareness: 4, dodge: 1,
            stealth: 3,
      archery: 2, brawl: 1, melee: 2, thrown: 2}
    attacks: [pike]
    armor: leathers
    charms: [bronze_skin, turning_leaf, mountain_splitter, gathering_storm]
    willpower_points: 0
    solar: true
    essence: 2
    at: [4, 3]
  - id: blue_2
    sheet:
      strength: 2
      stamina: 4
      perception: 2
      wits: 4
      dexterity: 4
      athletics: 2
      awareness: 3
      dodge: 2
      stealth: 4
      archery: 2
      brawl: 0
      melee: 2
      thrown: 2
      quick_draw: {archery: 4, brawl: 4, melee: 4, thrown: 4}
    attacks: [crossbow, knife]
    armor: leathers
    mount_speed: 2
    charms: [answering_edge, bronze_skin, last_word, second_wind]
    willpower_points: 4
    solar: true
    essence: 1
    at: [4, 3]
  - id: blue_3
    sheet:
      strength: 2
      stamina: 3
      perception: 3
      wits: 4
      dexterity: 3
      athletics: 4
      awareness: 4
      dodge: 1
      stealth: 2
      archery: 5
      brawl: 4
      melee: 5
      thrown: 5
      quick_draw: {archery: 4, brawl: 4, melee: 4, thrown: 4}
    attacks: [jade_bow, knife]
    armor: mail
    health: [0, 1, 1, 1, 2, 2, 2, 2, 3]
    stunt: 1
    at: [4, 3]
  - id: blue_4
    sheet:
      strength: 2
      stamina: 2
      perception: 3
      wits: 4
      dexterity: 5
      athletics: 2
      awareness: 1
      dodge: 2
      stealth: 1
      archery: 4
      brawl: 2
      melee: 4
      thrown: 4
      quick_draw: {archery: 4, brawl: 4, melee: 4, thrown: 4}
    attacks: [crossbow, knife]
    armor: jade_mail
    at: [4, 3]
  - id: blue_5
    sheet: {strength: 4, stamina: 3, perception: 3, wits: 2, dexterity: 5, athletics: 2, awareness: 3, dodge: 3,
            stealth: 3,
      archery: 2, brawl: 1, melee: 2, thrown: 2}
    attacks: [club]
    armor: mail
    willpower_points: 2
    at: [4, 4]
  - id: blue_6
    sheet: {strength: 3, stamina: 3, perception: 2, wits: 4, dexterity: 4, athletics: 4, awareness: 4, dodge: 3,
            stealth: 3,
      archery: 2, brawl: 2, melee: 2, thrown: 2}
    attacks: [knife]
    armor: plate
    charms: [seam_finder]
    willpower_points: 4
    solar: true
    essence: 2
    at: [4, 2]
