format: 1
ruleset: exalted
description: Drawn by the generator at seed 9000063.
rules: {preset: quickref, flurry_attacks: true}
field:
  size: [11, 11]
sides:
- name: red
  fighters:
  - id: red_1
    sheet: {strength: 2, stamina: 2, perception: 3, wits: 3, dexterity: 3, athletics: 1, awareness: 4, dodge: 1,
            stealth: 3,
      archery: 4, brawl: 3, melee: 4, thrown: 4}
    attacks: [whip]
    mount_speed: 4
    health: [0, 1, 1, 1, 2, 2, 2, 2, 4]
    at: [5, 4]
  - id: red_2
    sheet: {strength: 4, stamina: 3, perception: 4, wits: 4, dexterity: 3, athletics: 1, awareness: 2, dodge: 2,
            stealth: 1,
      archery: 3, brawl: 3, melee: 3, thrown: 3}
    attacks: [sword]
    armor: mail
    mount_speed: 3
    charms: [war_stance, gathering_storm]
    willpower_points: 0
    solar: true
    essence: 1
    at: [5, 4]
  - id: red_3
    sheet: {strength: 4, stamina: 3, perception: 4, wits: 4, dexterity: 3, athletics: 2, awareness: 1, dodge: 2,
            stealth: 3,
      archery: 5, brawl: 4, melee: 5, thrown: 5}
    attacks: [hook_swords]
    armor: leathers
    charms: [sure_stroke, second_wind, turning_leaf, last_word]
    willpower_points: 2
    mote_pool: 29
    dice_cap: 4
    defense_cap: 2
    at: [5, 4]
- name: blue
  fighters:
  - id: blue_1
    sheet: {strength: 2, stamina: 2, perception: 3, wits: 3, dexterity: 4, athletics: 1, awareness: 4, dodge: 1,
            stealth: 3,
      archery: 4, brawl: 3, melee: 4, thrown: 4}
    attacks: [club]
    mount_speed: 4
    health: [0, 1, 1, 1, 2, 2, 2, 2, 4]
    at: [6, 5]
  - id: blue_2
    sheet: {strength: 4, stamina: 3, perception: 4, wits: 4, dexterity: 3, athletics: 1, awareness: 2, dodge: 2,
            stealth: 1,
      archery: 3, brawl: 3, melee: 3, thrown: 3}
    attacks: [sword]
    armor: mail
    mount_speed: 3
    charms: [war_stance, gathering_storm]
    willpower_points: 0
    solar: true
    essence: 1
    at: [6, 5]
  - id: blue_3
    sheet: {strength: 3, stamina: 4, perception: 2, wits: 2, dexterity: 4, athletics: 1, awareness: 4, dodge: 3,
            stealth: 3,
      archery: 4, brawl: 4, melee: 4, thrown: 4}
    attacks: [knife]
    armor: mail
    mount_speed: 4
    health: [0, 1, 1, 1, 2, 2, 2, 4]
    stunt: 1
    willpower_points: 3
    at: [6, 4]
