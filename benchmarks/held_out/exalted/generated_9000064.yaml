format: 1
ruleset: exalted
description: Drawn by the generator at seed 9000064.
rules: {preset: corebook}
field:
  size: [7, 7]
  zones:
  - at: [2, 4]
    cover: heavy
    difficulty: 1
  - at: [3, 4]
    cover: heavy
    difficulty: 1
  - at: [3, 3]
    cover: light
  - at: [5, 3]
    difficult: true
  - at: [3, 2]
    difficult: true
sides:
- name: red
  fighters:
  - id: red_1
    sheet: {strength: 4, stamina: 2, perception: 2, wits: 3, dexterity: 2, athletics: 2, awareness: 1, dodge: 2,
            stealth: 4,
      archery: 2, brawl: 1, melee: 2, thrown: 2}
    attacks: [sling]
    armor: mail
    group: {size: 1, drill: average, might: 0, perfect_morale: false}
    willpower: 4
    at: [3, 2]
  - id: red_2
    sheet: {strength: 4, stamina: 2, perception: 4, wits: 2, dexterity: 2, athletics: 1, awareness: 4, dodge: 2,
            stealth: 3,
      archery: 4, brawl: 2, melee: 4, thrown: 4}
    attacks: [javelin]
    armor: plate
    group: {size: 3, drill: average, might: 0, perfect_morale: false}
    willpower: 3
    at: [3, 3]
  - id: red_3
    sheet: {strength: 2, stamina: 2, perception: 2, wits: 2, dexterity: 2, athletics: 2, awareness: 1, dodge: 2,
            stealth: 1,
      archery: 2, brawl: 2, melee: 2, thrown: 2}
    attacks: [chair]
    armor: leathers
    group: {size: 3, drill: poor, might: 0, perfect_morale: false}
    willpower: 4
    at: [3, 3]
  - id: red_4
    sheet: {strength: 2, stamina: 2, perception: 3, wits: 4, dexterity: 3, athletics: 1, awareness: 2, dodge: 3,
            stealth: 2,
      archery: 2, brawl: 1, melee: 2, thrown: 2}
    attacks: [hook_swords]
    armor: leathers
    health: [0, 1, 1, 1, 1, 2, 2, 2, 3]
    at: [3, 3]
- name: blue
  fighters:
  - id: blue_1
    sheet: {strength: 4, stamina: 2, perception: 2, wits: 3, dexterity: 2, athletics: 2, awareness: 1, dodge: 2,
            stealth: 4,
      archery: 2, brawl: 1, melee: 2, thrown: 2}
    attacks: [bow]
    armor: mail
    group: {size: 1, drill: average, might: 0, perfect_morale: false}
    willpower: 4
    at: [4, 3]
  - id: blue_2
    sheet: {strength: 4, stamina: 2, perception: 4, wits: 2, dexterity: 2, athletics: 1, awareness: 4, dodge: 2,
            stealth: 3,
      archery: 4, brawl: 2, melee: 4, thrown: 4}
    attacks: [sling]
    armor: plate
    group: {size: 3, drill: average, might: 0, perfect_morale: false}
    willpower: 3
    at: [4, 2]
  - id: blue_3
    sheet: {strength: 2, stamina: 2, perception: 2, wits: 2, dexterity: 2, athletics: 2, awareness: 1, dodge: 2,
            stealth: 1,
      archery: 2, brawl: 2, melee: 2, thrown: 2}
    attacks: [axe]
    armor: leathers
    group: {size: 3, drill: poor, might: 0, perfect_morale: false}
    willpower: 4
    at: [4, 3]
  - id: blue_4
    sheet: {strength: 2, stamina: 2, perception: 3, wits: 4, dexterity: 3, athletics: 1, awareness: 2, dodge: 3,
            stealth: 2,
      archery: 2, brawl: 1, melee: 2, thrown: 2}
    attacks: [jade_maul]
    armor: leathers
    health: [0, 1, 1, 1, 1, 2, 2, 2, 3]
    at: [4, 3]
