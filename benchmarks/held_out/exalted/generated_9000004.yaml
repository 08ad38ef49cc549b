format: 1
ruleset: exalted
description: Drawn by the generator at seed 9000004.
rules: {preset: corebook}
field:
  size: [11, 11]
sides:
- name: red
  fighters:
  - id: red_1
    sheet: {strength: 2, stamina: 3, perception: 2, wits: 2, dexterity: 5, athletics: 1, awareness: 1, dodge: 4,
            stealth: 2,
      archery: 2, brawl: 0, melee: 2, thrown: 2}
    attacks: [bow, knife]
    armor: mail
    willpower_points: 4
    at: [4, 5]
- name: blue
  fighters:
  - id: blue_1
    sheet: {strength: 3, stamina: 4, perception: 4, wits: 4, dexterity: 3, athletics: 1, awareness: 2, dodge: 3,
            stealth: 1,
      archery: 3, brawl: 3, melee: 3, thrown: 3}
    attacks: [sword]
    armor: jade_mail
    at: [6, 6]
