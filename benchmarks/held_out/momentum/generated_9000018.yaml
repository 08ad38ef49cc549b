format: 1
ruleset: momentum
description: Drawn by the generator at seed 9000018.
rules: {focus: maximize, attacks_per_turn: 1}
map:
  width: 12
  height: 12
  walls:
  - [2, 1]
  - [2, 2]
  - [8, 4]
objects: []
sides:
- name: red
  fighters:
  - id: red_1
    tier: nemesis
    strength: 2
    body: 7
    armor: medium
    weapons: [short_sword]
    spells: [frost_lance]
    spirit: 10
    abilities:
      weapon: {talent: 8, training: 8, modifier: 1}
      maneuver: {talent: 6, training: 6, modifier: 0}
      armor: {talent: 8, training: 8, modifier: 1}
      casting: {talent: 8, training: 10, modifier: 1}
    abjuration: 5
    at: [4, 7]
- name: blue
  fighters:
  - id: blue_1
    tier: rival
    strength: 0
    body: 25
    armor: medium
    weapons: [axe]
    abilities:
      weapon: {talent: 8, training: 8, modifier: 1}
      maneuver: {talent: 10, training: 8, modifier: 1}
      armor: {talent: 4, training: 8, modifier: 1}
    potions: 1
    soak: 1
    at: [8, 3]
