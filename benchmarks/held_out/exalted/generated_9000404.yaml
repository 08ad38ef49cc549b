format: 1
ruleset: exalted
description: Drawn by the generator at seed 9000404.
rules: {preset: corebook}
field:
  size: [7, 7]
  zones:
  - at: [2, 4]
    cover: light
    difficulty: 2
  - at: [5, 3]
    cover: light
    difficulty: 2
  - at: [3, 3]
    cover: light
  - at: [4, 4]
    difficult: true
  - at: [3, 2]
    difficult: true
sides:
- name: red
  fighters:
  - id: red_1
    sheet: {strength: 4, stamina: 2, perception: 4, wits: 2, dexterity: 5, athletics: 1, awareness: 1, dodge: 3,
            stealth: 2,
      archery: 4, brawl: 2, melee: 4, thrown: 4}
    attacks: [throwing_knives, short_sword]
    armor: plate
    health: [0, 1, 1, 1, 2, 2, 2, 2, 3]
    at: [3, 3]
  - id: red_2
    sheet: {strength: 3, stamina: 4, perception: 3, wits: 2, dexterity: 5, athletics: 4, awareness: 4, dodge: 4,
            stealth: 2,
      archery: 5, brawl: 5, melee: 5, thrown: 5}
    attacks: [sledge]
    health: [0, 1, 1, 1, 2, 2, 4]
    at: [3, 3]
- name: blue
  fighters:
  - id: blue_1
    sheet: {strength: 2, stamina: 4, perception: 3, wits: 3, dexterity: 5, athletics: 1, awareness: 1, dodge: 2,
            stealth: 3,
      archery: 3, brawl: 3, melee: 3, thrown: 3}
    attacks: [fire_lance]
    armor: mail
    at: [3, 3]
  - id: blue_2
    sheet: {strength: 4, stamina: 3, perception: 4, wits: 4, dexterity: 3, athletics: 1, awareness: 3, dodge: 3,
            stealth: 3,
      archery: 3, brawl: 1, melee: 3, thrown: 3}
    attacks: [sling]
    armor: plate
    at: [3, 3]
  - id: blue_3
    sheet: {strength: 4, stamina: 3, perception: 3, wits: 2, dexterity: 3, athletics: 1, awareness: 4, dodge: 2,
            stealth: 4,
      archery: 3, brawl: 3, melee: 3, thrown: 3}
    attacks: [short_sword]
    armor: plate
    health: [0, 1, 1, 1, 2, 2, 2, 4]
    at: [3, 3]
