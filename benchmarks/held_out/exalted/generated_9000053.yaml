format: 1
ruleset: exalted
description: Drawn by the generator at seed 9000053.
rules: {preset: corebook}
field:
  size: [11, 11]
  zones:
  - at: [6, 4]
    cover: heavy
    difficulty: 2
  - at: [3, 6]
    cover: heavy
    difficulty: 2
  - at: [4, 6]
    cover: light
  - at: [5, 5]
    difficult: true
  - at: [3, 4]
    difficult: true
sides:
- name: red
  fighters:
  - id: red_1
    sheet: {strength: 3, stamina: 2, perception: 2, wits: 2, dexterity: 4, athletics: 4, awareness: 3, dodge: 1,
            stealth: 1,
      archery: 4, brawl: 3, melee: 4, thrown: 4}
    attacks: [short_sword]
    armor: leathers
    health: [0, 1, 1, 2, 2, 4]
    at: [5, 5]
  - id: red_2
    sheet: {strength: 2, stamina: 2, perception: 2, wits: 3, dexterity: 3, athletics: 2, awareness: 4, dodge: 2,
            stealth: 1,
      archery: 3, brawl: 1, melee: 3, thrown: 3}
    attacks: [short_sword]
    armor: jade_mail
    at: [5, 5]
  - id: red_3
    sheet: {strength: 3, stamina: 4, perception: 2, wits: 3, dexterity: 3, athletics: 3, awareness: 3, dodge: 3,
            stealth: 2,
      archery: 3, brawl: 1, melee: 3, thrown: 3}
    attacks: [fire_lance, sword]
    armor: plate
    at: [5, 5]
- name: blue
  fighters:
  - id: blue_1
    sheet:
      strength: 4
      stamina: 2
      perception: 3
      wits: 4
      dexterity: 3
      athletics: 2
      awareness: 3
      dodge: 2
      stealth: 2
      archery: 4
      brawl: 2
      melee: 4
      thrown: 4
      quick_draw: {archery: 1, brawl: 1, melee: 1, thrown: 1}
    attacks: [crossbow, knife]
    armor: mail
    at: [5, 5]
  - id: blue_2
    sheet: {strength: 3, stamina: 2, perception: 3, wits: 2, dexterity: 5, athletics: 1, awareness: 3, dodge: 2,
            stealth: 1,
      archery: 2, brawl: 1, melee: 2, thrown: 2}
    attacks: [hook_swords]
    armor: mail
    at: [5, 5]
  - id: blue_3
    sheet: {strength: 3, stamina: 3, perception: 3, wits: 4, dexterity: 4, athletics: 3, awareness: 3, dodge: 2,
            stealth: 1,
      archery: 3, brawl: 3, melee: 3, thrown: 3}
    attacks: []
    at: [5, 5]
