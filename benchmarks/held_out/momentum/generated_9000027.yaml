format: 1
ruleset: momentum
description: Drawn by the generator at seed 9000027.
rules: {focus: maximize}
map:
  width: 18
  height: 14
  walls: []
objects: []
sides:
- name: red
  fighters:
  - id: red_1
    tier: player
    strength: 1
    body: 7
    armor: medium
    weapons: [rapier]
    poisoner: true
    doses: 1
    abilities:
      weapon: {talent: 10, training: 10, modifier: 1}
      maneuver: {talent: 6, training: 8, modifier: 0}
      armor: {talent: 8, training: 8, modifier: 2}
    abjuration: 6
    at: [6, 7]
- name: blue
  fighters:
  - id: blue_1
    tier: rival
    strength: 0
    body: 44
    armor: none
    weapons: [dagger]
    shield: true
    abilities:
      weapon: {talent: 6, training: 8, modifier: 0}
      maneuver: {talent: 6, training: 8, modifier: 0}
      shield: {talent: 6, training: 8, modifier: 1}
    potions: 2
    steadfast: true
    at: [9, 6]
