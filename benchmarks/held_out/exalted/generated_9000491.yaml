format: 1
ruleset: exalted
description: Drawn by the generator at seed 9000491.
rules: {preset: quickref}
field:
  size: [9, 9]
sides:
- name: red
  fighters:
  - id: red_1
    sheet: {strength: 2, stamina: 3, perception: 4, wits: 4, dexterity: 4, athletics: 1, awareness: 4, dodge: 1,
            stealth: 4,
      archery: 4, brawl: 2, melee: 4, thrown: 4}
    attacks: [chair]
    armor: plate
    at: [3, 4]
  - id: red_2
    sheet: {strength: 2, stamina: 2, perception: 3, wits: 4, dexterity: 4, athletics: 4, awareness: 3, dodge: 3,
            stealth: 1,
      archery: 4, brawl: 2, melee: 4, thrown: 4}
    attacks: [club]
    armor: leathers
    mount_speed: 3
    at: [3, 4]
  - id: red_3
    sheet: {strength: 2, stamina: 3, perception: 4, wits: 3, dexterity: 4, athletics: 4, awareness: 4, dodge: 4,
            stealth: 2,
      archery: 2, brawl: 2, melee: 2, thrown: 2}
    attacks: [sledge]
    armor: mail
    at: [3, 5]
  - id: red_4
    sheet: {strength: 3, stamina: 3, perception: 2, wits: 2, dexterity: 3, athletics: 1, awareness: 3, dodge: 3,
            stealth: 4,
      archery: 3, brawl: 3, melee: 3, thrown: 3}
    attacks: []
    armor: plate
    willpower_points: 4
    at: [3, 5]
- name: blue
  fighters:
  - id: blue_1
    sheet:
      strength: 4
      stamina: 2
      perception: 2
      wits: 2
      dexterity: 4
      athletics: 1
      awareness: 2
      dodge: 4
      stealth: 1
      archery: 4
      brawl: 3
      melee: 4
      thrown: 4
      quick_draw: {archery: 1, brawl: 1, melee: 1, thrown: 1}
    attacks: [throwing_knives, short_sword]
    armor: leathers
    at: [6, 4]
  - id: blue_2
    sheet: {strength: 3, stamina: 2, perception: 3, wits: 2, dexterity: 5, athletics: 4, awareness: 3, dodge: 4,
            stealth: 1,
      archery: 5, brawl: 3, melee: 5, thrown: 5}
    attacks: [sledge]
    armor: jade_mail
    at: [6, 4]
  - id: blue_3
    sheet: {strength: 4, stamina: 3, perception: 4, wits: 3, dexterity: 5, athletics: 4, awareness: 4, dodge: 2,
            stealth: 3,
      archery: 2, brawl: 2, melee: 2, thrown: 2}
    attacks: [jade_maul]
    armor: mail
    willpower_points: 3
    at: [6, 5]
