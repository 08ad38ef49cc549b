format: 1
ruleset: momentum
description: Drawn by the generator at seed 9000012.
rules: {focus: maximize}
map:
  width: 16
  height: 10
  walls: []
objects: []
sides:
- name: red
  fighters:
  - id: red_1
    tier: bruiser
    strength: 0
    body: 24
    armor: none
    weapons: [bolas, rapier, dagger, short_sword]
    abilities:
      weapon: {talent: 10, training: 10, modifier: 0}
      maneuver: {talent: 6, training: 8, modifier: 0}
    at: [5, 2]
  - id: red_2
    tier: nemesis
    strength: 0
    body: 34
    armor: none
    weapons: [axe]
    abilities:
      weapon: {talent: 6, training: 8, modifier: 1}
      maneuver: {talent: 6, training: 6, modifier: 1}
    at: [6, 3]
- name: blue
  fighters:
  - id: blue_1
    tier: minion
    strength: 0
    armor: medium
    weapons: [axe]
    shield: true
    abilities:
      weapon: {talent: 6, training: 8, modifier: 0}
      maneuver: {talent: 10, training: 8, modifier: 1}
      armor: {talent: 6, training: 8, modifier: 0}
      shield: {talent: 10, training: 8, modifier: 1}
    soak: 2
    size: large
    at: [12, 7]
  - id: blue_2
    tier: tank
    strength: 2
    body: 10
    armor: light
    weapons: [axe]
    abilities:
      weapon: {talent: 6, training: 8, modifier: 0}
      maneuver: {talent: 4, training: 10, modifier: 0}
      armor: {talent: 10, training: 8, modifier: 2}
    potions: 1
    at: [11, 5]
  - id: blue_3
    tier: player
    strength: 2
    body: 11
    armor: medium
    weapons: [maul]
    abilities:
      weapon: {talent: 8, training: 8, modifier: 1}
      maneuver: {talent: 4, training: 8, modifier: 0}
      armor: {talent: 6, training: 6, modifier: 1}
    size: large
    defends: true
    at: [10, 7]
