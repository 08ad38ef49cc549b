format: 1
ruleset: momentum
description: Drawn by the generator at seed 9000026.
rules: {focus: maximize}
map:
  width: 12
  height: 12
  walls: []
objects: []
sides:
- name: red
  fighters:
  - id: red_1
    tier: player
    strength: 2
    body: 10
    armor: light
    weapons: [spear]
    shield: true
    poisoner: true
    doses: 1
    abilities:
      weapon: {talent: 6, training: 8, modifier: 1}
      maneuver: {talent: 10, training: 8, modifier: 1}
      armor: {talent: 8, training: 8, modifier: 0}
      shield: {talent: 6, training: 10, modifier: 2}
      resisting: {talent: 6, training: 8, modifier: 0}
    size: small
    at: [3, 3]
  - id: red_2
    tier: tank
    strength: 1
    body: 12
    armor: medium
    weapons: [axe]
    abilities:
      weapon: {talent: 6, training: 8, modifier: 1}
      maneuver: {talent: 8, training: 8, modifier: 1}
      armor: {talent: 10, training: 8, modifier: 2}
    at: [1, 5]
- name: blue
  fighters:
  - id: blue_1
    tier: player
    strength: 0
    body: 17
    armor: none
    weapons: [short_sword, axe]
    abilities:
      weapon: {talent: 6, training: 8, modifier: 1}
      maneuver: {talent: 8, training: 8, modifier: 0}
    abjuration: 5
    at: [10, 7]
  - id: blue_2
    tier: rival
    strength: 1
    body: 19
    armor: light
    weapons: [bow]
    abilities:
      weapon: {talent: 8, training: 10, modifier: 1}
      maneuver: {talent: 4, training: 10, modifier: 0}
      armor: {talent: 6, training: 6, modifier: 0}
    abjuration: 6
    at: [9, 3]
