format: 1
ruleset: exalted
description: Drawn by the generator at seed 9000010.
rules: {preset: corebook}
field:
  size: [7, 7]
sides:
- name: red
  fighters:
  - id: red_1
    sheet: {strength: 3, stamina: 4, perception: 2, wits: 3, dexterity: 5, athletics: 3, awareness: 4, dodge: 1,
            stealth: 4,
      archery: 2, brawl: 0, melee: 2, thrown: 2}
    attacks: [spear]
    armor: leathers
    willpower_points: 1
    at: [2, 3]
- name: blue
  fighters:
  - id: blue_1
    sheet: {strength: 3, stamina: 4, perception: 2, wits: 3, dexterity: 5, athletics: 3, awareness: 4, dodge: 1,
            stealth: 4,
      archery: 2, brawl: 0, melee: 2, thrown: 2}
    attacks: [mace]
    armor: leathers
    willpower_points: 1
    at: [4, 4]
