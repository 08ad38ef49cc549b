format: 1
ruleset: exalted
description: Drawn by the generator at seed 9000451.
rules: {preset: corebook}
field:
  size: [9, 9]
sides:
- name: red
  fighters:
  - id: red_1
    sheet: {strength: 4, stamina: 4, perception: 4, wits: 2, dexterity: 3, athletics: 4, awareness: 2, dodge: 1,
            stealth: 3,
      archery: 3, brawl: 3, melee: 3, thrown: 3}
    attacks: [knife]
    armor: leathers
    health: [0, 1, 1, 2, 2, 2, 3]
    willpower_points: 2
    at: [3, 3]
  - id: red_2
    sheet: {strength: 2, stamina: 4, perception: 4, wits: 4, dexterity: 4, athletics: 4, awareness: 4, dodge: 1,
            stealth: 1,
      archery: 4, brawl: 4, melee: 4, thrown: 4}
    attacks: [short_sword]
    armor: leathers
    at: [3, 3]
  - id: red_3
    sheet: {strength: 3, stamina: 2, perception: 2, wits: 4, dexterity: 2, athletics: 2, awareness: 2, dodge: 2,
            stealth: 4,
      archery: 4, brawl: 3, melee: 4, thrown: 4}
    attacks: [sword]
    armor: mail
    group: {size: 3, drill: average, might: 0, perfect_morale: true}
    willpower: 4
    at: [3, 4]
  - id: red_4
    sheet: {strength: 3, stamina: 2, perception: 4, wits: 4, dexterity: 2, athletics: 4, awareness: 1, dodge: 2,
            stealth: 4,
      archery: 2, brawl: 2, melee: 2, thrown: 2}
    attacks: [short_sword]
    armor: mail
    group: {size: 1, drill: average, might: 0, perfect_morale: false}
    willpower: 2
    at: [3, 3]
  - id: red_5
    sheet: {strength: 3, stamina: 3, perception: 3, wits: 2, dexterity: 3, athletics: 4, awareness: 2, dodge: 4,
            stealth: 3,
      archery: 4, brawl: 4, melee: 4, thrown: 4}
    attacks: []
    at: [3, 3]
  - id: red_6
    sheet: {strength: 4, stamina: 2, perception: 4, wits: 4, dexterity: 3, athletics: 3, awareness: 3, dodge: 3,
            stealth: 1,
      archery: 3, brawl: 1, melee: 3, thrown: 3}
    attacks: [javelin]
    armor: leathers
    at: [3, 4]
- name: blue
  fighters:
  - id: blue_1
    sheet: {strength: 4, stamina: 4, perception: 2, wits: 4, dexterity: 4, athletics: 2, awareness: 3, dodge: 4,
            stealth: 1,
      archery: 2, brawl: 2, melee: 2, thrown: 2}
    attacks: [chair]
    armor: leathers
    stunt: 1
    at: [5, 4]
  - id: blue_2
    sheet: {strength: 2, stamina: 4, perception: 3, wits: 4, dexterity: 5, athletics: 4, awareness: 2, dodge: 2,
            stealth: 2,
      archery: 2, brawl: 0, melee: 2, thrown: 2}
    attacks: [sword]
    armor: mail
    charms: [bronze_skin, needle_eye, answering_edge]
    willpower_points: 0
    mote_pool: 43
    dice_cap: 4
    defense_cap: 2
    at: [5, 4]
  - id: blue_3
    sheet:
      strength: 2
      stamina: 3
      perception: 3
      wits: 3
      dexterity: 3
      athletics: 1
      awareness: 1
      dodge: 2
      stealth: 1
      archery: 3
      brawl: 3
      melee: 3
      thrown: 3
      quick_draw: {archery: 4, brawl: 4, melee: 4, thrown: 4}
    attacks: [longbow, knife]
    armor: leathers
    at: [5, 5]
  - id: blue_4
    sheet: {strength: 2, stamina: 2, perception: 2, wits: 4, dexterity: 4, athletics: 1, awareness: 1, dodge: 4,
            stealth: 1,
      archery: 4, brawl: 2, melee: 4, thrown: 4}
    attacks: [short_sword, short_sword]
    armor: mail
    willpower_points: 1
    charms: [answering_edge, gathering_storm]
    mote_pool: 37
    at: [5, 4]
  - id: blue_5
    sheet: {strength: 2, stamina: 3, perception: 2, wits: 4, dexterity: 3, athletics: 3, awareness: 1, dodge: 3,
            stealth: 2,
      archery: 3, brawl: 3, melee: 3, thrown: 3}
    attacks: [crossbow, short_sword]
    armor: mail
    health: [0, 1, 1, 1, 1, 2, 2, 2, 2, 3]
    willpower_points: 1
    at: [5, 4]
