format: 1
ruleset: momentum
description: Drawn by the generator at seed 9000021.
rules: {focus: maximize}
map:
  width: 12
  height: 12
  walls:
  - [6, 0]
  - [6, 1]
  - [6, 3]
  - [6, 4]
  - [6, 5]
  - [6, 6]
  - [6, 7]
  - [6, 8]
  - [6, 9]
  - [6, 10]
  - [6, 11]
objects:
- kind: door
  at: [6, 2]
  open: true
sides:
- name: red
  fighters:
  - id: red_1
    tier: player
    strength: 1
    body: 18
    armor: none
    weapons: [short_sword, rapier]
    shield: true
    abilities:
      weapon: {talent: 8, training: 8, modifier: 0}
      maneuver: {talent: 6, training: 8, modifier: 1}
      shield: {talent: 6, training: 8, modifier: 0}
    at: [4, 5]
  - id: red_2
    tier: rival
    strength: 1
    body: 24
    armor: medium
    weapons: [short_sword]
    shield: true
    poisoner: true
    doses: 2
    abilities:
      weapon: {talent: 6, training: 10, modifier: 0}
      maneuver: {talent: 10, training: 6, modifier: 1}
      armor: {talent: 6, training: 8, modifier: 0}
      shield: {talent: 6, training: 6, modifier: 0}
    potions: 1
    abjuration: 5
    at: [3, 5]
- name: blue
  fighters:
  - id: blue_1
    tier: tank
    strength: 1
    body: 13
    armor: light
    weapons: [short_sword]
    shield: true
    abilities:
      weapon: {talent: 6, training: 8, modifier: 1}
      maneuver: {talent: 6, training: 8, modifier: 1}
      armor: {talent: 10, training: 8, modifier: 0}
      shield: {talent: 4, training: 10, modifier: 2}
    potions: 2
    size: small
    at: [9, 7]
  - id: blue_2
    tier: bruiser
    strength: 2
    body: 9
    armor: heavy
    weapons: [bow]
    abilities:
      weapon: {talent: 10, training: 6, modifier: 2}
      maneuver: {talent: 4, training: 8, modifier: 2}
      armor: {talent: 10, training: 8, modifier: 0}
    at: [9, 6]
