format: 1
ruleset: exalted
description: Drawn by the generator at seed 9000013.
rules: {preset: quickref, gambit_doubles: false}
field:
  size: [11, 11]
sides:
- name: red
  fighters:
  - id: red_1
    sheet: {strength: 2, stamina: 4, perception: 3, wits: 3, dexterity: 2, athletics: 1, awareness: 1, dodge: 2,
            stealth: 4,
      archery: 3, brawl: 3, melee: 3, thrown: 3}
    attacks: [jade_blade]
    armor: mail
    group: {size: 1, drill: average, might: 0, perfect_morale: false}
    willpower: 3
    at: [4, 5]
  - id: red_2
    sheet: {strength: 3, stamina: 3, perception: 4, wits: 3, dexterity: 4, athletics: 2, awareness: 4, dodge: 1,
            stealth: 2,
      archery: 4, brawl: 4, melee: 4, thrown: 4}
    attacks: [pike]
    armor: mail
    at: [4, 5]
- name: blue
  fighters:
  - id: blue_1
    sheet: {strength: 2, stamina: 4, perception: 3, wits: 3, dexterity: 2, athletics: 1, awareness: 1, dodge: 2,
            stealth: 4,
      archery: 3, brawl: 3, melee: 3, thrown: 3}
    attacks: [sledge]
    armor: mail
    group: {size: 1, drill: average, might: 0, perfect_morale: false}
    willpower: 3
    at: [7, 5]
  - id: blue_2
    sheet: {strength: 3, stamina: 3, perception: 4, wits: 3, dexterity: 5, athletics: 2, awareness: 4, dodge: 1,
            stealth: 2,
      archery: 4, brawl: 4, melee: 4, thrown: 4}
    attacks: [short_sword]
    armor: mail
    at: [7, 4]
