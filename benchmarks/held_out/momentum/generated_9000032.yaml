format: 1
ruleset: momentum
description: Drawn by the generator at seed 9000032.
rules: {focus: advantage}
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
    strength: 1
    body: 14
    armor: light
    weapons: [rapier]
    shield: true
    abilities:
      weapon: {talent: 8, training: 8, modifier: 1}
      maneuver: {talent: 8, training: 8, modifier: 1}
      armor: {talent: 6, training: 6, modifier: 1}
      shield: {talent: 8, training: 10, modifier: 2}
    at: [1, 7]
  - id: red_2
    tier: player
    strength: 0
    body: 11
    armor: medium
    weapons: [maul]
    abilities:
      weapon: {talent: 10, training: 10, modifier: 0}
      maneuver: {talent: 8, training: 8, modifier: 2}
      armor: {talent: 6, training: 6, modifier: 1}
    at: [2, 6]
  - id: red_3
    tier: player
    strength: 1
    body: 13
    armor: light
    weapons: [axe, short_sword, dagger, rapier]
    abilities:
      weapon: {talent: 10, training: 6, modifier: 1}
      maneuver: {talent: 6, training: 8, modifier: 1}
      armor: {talent: 10, training: 8, modifier: 0}
      resisting: {talent: 10, training: 8, modifier: 1}
    abjuration: 5
    at: [1, 6]
- name: blue
  fighters:
  - id: blue_1
    tier: player
    strength: 1
    body: 22
    armor: medium
    weapons: [short_sword]
    poisoner: true
    doses: 2
    abilities:
      weapon: {talent: 8, training: 8, modifier: 0}
      maneuver: {talent: 8, training: 8, modifier: 0}
      armor: {talent: 8, training: 8, modifier: 1}
    abjuration: 6
    at: [9, 4]
  - id: blue_2
    tier: player
    strength: 0
    body: 18
    armor: heavy
    weapons: [short_sword]
    poisoner: true
    doses: 1
    abilities:
      weapon: {talent: 4, training: 8, modifier: 0}
      maneuver: {talent: 4, training: 8, modifier: 1}
      armor: {talent: 4, training: 8, modifier: 2}
    size: small
    at: [10, 3]
  - id: blue_3
    tier: tank
    strength: 2
    body: 20
    armor: none
    weapons: []
    spells: [fireball, grasping_roots, healing_circle]
    spirit: 10
    abilities:
      weapon: {talent: 8, training: 10, modifier: 0}
      maneuver: {talent: 6, training: 6, modifier: 2}
      casting: {talent: 4, training: 8, modifier: 0}
    size: large
    at: [9, 8]
