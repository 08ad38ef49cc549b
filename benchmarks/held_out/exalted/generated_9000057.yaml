format: 1
ruleset: exalted
description: Drawn by the generator at seed 9000057.
rules: {preset: quickref}
field:
  size: [7, 7]
sides:
- name: red
  fighters:
  - id: red_1
    sheet:
      strength: 3
      stamina: 4
      perception: 3
      wits: 2
      dexterity: 5
      athletics: 1
      awareness: 4
      dodge: 1
      stealth: 3
      archery: 2
      brawl: 2
      melee: 2
      thrown: 2
      quick_draw: {archery: 1, brawl: 1, melee: 1, thrown: 1}
    attacks: [sling, knife]
    armor: mail
    at: [1, 4]
  - id: red_2
    sheet: {strength: 4, stamina: 3, perception: 3, wits: 2, dexterity: 4, athletics: 4, awareness: 1, dodge: 3,
            stealth: 4,
      archery: 4, brawl: 3, melee: 4, thrown: 4}
    attacks: [hook_swords]
    at: [1, 3]
- name: blue
  fighters:
  - id: blue_1
    sheet:
      strength: 3
      stamina: 4
      perception: 3
      wits: 2
      dexterity: 5
      athletics: 1
      awareness: 4
      dodge: 1
      stealth: 3
      archery: 2
      brawl: 2
      melee: 2
      thrown: 2
      quick_draw: {archery: 1, brawl: 1, melee: 1, thrown: 1}
    attacks: [sling, knife]
    armor: mail
    at: [5, 3]
  - id: blue_2
    sheet: {strength: 4, stamina: 3, perception: 3, wits: 2, dexterity: 4, athletics: 4, awareness: 1, dodge: 3,
            stealth: 4,
      archery: 4, brawl: 3, melee: 4, thrown: 4}
    attacks: [mace]
    at: [5, 3]
