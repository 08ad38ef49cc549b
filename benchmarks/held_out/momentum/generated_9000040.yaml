format: 1
ruleset: momentum
description: Drawn by the generator at seed 9000040.
rules: {focus: maximize}
map:
  width: 12
  height: 12
  walls:
  - [5, 7]
  - [5, 8]
  - [8, 4]
  - [8, 5]
  - [8, 7]
  - [9, 7]
objects: []
sides:
- name: red
  fighters:
  - id: red_1
    tier: player
    strength: 1
    body: 15
    armor: medium
    weapons: [rapier]
    abilities:
      weapon: {talent: 8, training: 6, modifier: 1}
      maneuver: {talent: 6, training: 8, modifier: 0}
      armor: {talent: 6, training: 8, modifier: 0}
    potions: 1
    size: large
    defends: true
    at: [4, 7]
  - id: red_2
    tier: rival
    strength: 1
    body: 11
    armor: heavy
    weapons: [rapier, short_sword]
    poisoner: true
    doses: 2
    abilities:
      weapon: {talent: 6, training: 8, modifier: 0}
      maneuver: {talent: 8, training: 6, modifier: 0}
      armor: {talent: 4, training: 8, modifier: 1}
    at: [5, 3]
  - id: red_3
    tier: rival
    strength: 1
    body: 14
    armor: medium
    weapons: [maul]
    abilities:
      weapon: {talent: 8, training: 10, modifier: 1}
      maneuver: {talent: 10, training: 6, modifier: 0}
      armor: {talent: 4, training: 10, modifier: 1}
    soak: 2
    at: [5, 6]
- name: blue
  fighters:
  - id: blue_1
    tier: player
    strength: 2
    body: 15
    armor: light
    weapons: [short_sword]
    poisoner: true
    doses: 2
    abilities:
      weapon: {talent: 6, training: 8, modifier: 0}
      maneuver: {talent: 8, training: 8, modifier: 1}
      armor: {talent: 8, training: 8, modifier: 1}
    at: [7, 3]
  - id: blue_2
    tier: rival
    strength: 2
    body: 17
    armor: light
    weapons: [bow, axe]
    abilities:
      weapon: {talent: 8, training: 8, modifier: 1}
      maneuver: {talent: 6, training: 8, modifier: 1}
      armor: {talent: 6, training: 6, modifier: 2}
    abjuration: 5
    size: large
    steadfast: false
    at: [6, 5]
  - id: blue_3
    tier: nemesis
    strength: 2
    body: 15
    armor: medium
    weapons: [short_sword, dagger]
    shield: true
    abilities:
      weapon: {talent: 4, training: 8, modifier: 1}
      maneuver: {talent: 10, training: 10, modifier: 1}
      armor: {talent: 6, training: 8, modifier: 2}
      shield: {talent: 6, training: 8, modifier: 1}
    at: [8, 3]
