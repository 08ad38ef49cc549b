format: 1
ruleset: momentum
description: Drawn by the generator at seed 9000285.
rules: {focus: maximize}
map:
  width: 10
  height: 8
  walls: []
objects:
- kind: goal
  at: [0, 2]
  side: 1
  uses: 16
sides:
- name: red
  fighters:
  - id: red_1
    tier: minion
    strength: 0
    armor: medium
    weapons: [spear]
    abilities:
      weapon: {talent: 6, training: 6, modifier: 0}
      maneuver: {talent: 6, training: 8, modifier: 1}
      armor: {talent: 6, training: 8, modifier: 2}
      resisting: {talent: 6, training: 10, modifier: 1}
    potions: 2
    abjuration: 5
    steadfast: true
    at: [3, 5]
  - id: red_2
    tier: minion
    strength: 0
    armor: medium
    weapons: [axe]
    spells: [hold, grasping_roots, fireball]
    spirit: 4
    abilities:
      weapon: {talent: 6, training: 8, modifier: 1}
      maneuver: {talent: 10, training: 8, modifier: 0}
      armor: {talent: 6, training: 6, modifier: 0}
      casting: {talent: 8, training: 8, modifier: 2}
    defends: true
    steadfast: true
    at: [2, 1]
  - id: red_3
    tier: player
    strength: 1
    body: 20
    armor: light
    weapons: [net, axe, dagger]
    shield: true
    abilities:
      weapon: {talent: 6, training: 6, modifier: 0}
      maneuver: {talent: 6, training: 8, modifier: 0}
      armor: {talent: 10, training: 10, modifier: 1}
      shield: {talent: 6, training: 6, modifier: 1}
    steadfast: true
    at: [4, 4]
  - id: red_4
    tier: glass_cannon
    strength: 2
    armor: heavy
    weapons: []
    abilities:
      weapon: {talent: 8, training: 8, modifier: 1}
      maneuver: {talent: 10, training: 8, modifier: 1}
      armor: {talent: 6, training: 8, modifier: 0}
    at: [4, 2]
- name: blue
  fighters:
  - id: blue_1
    tier: rival
    strength: 1
    body: 7
    armor: medium
    weapons: [dagger, rapier]
    abilities:
      weapon: {talent: 10, training: 10, modifier: 0}
      maneuver: {talent: 10, training: 8, modifier: 2}
      armor: {talent: 8, training: 8, modifier: 0}
    abjuration: 5
    steadfast: true
    at: [5, 6]
  - id: blue_2
    tier: player
    strength: 0
    body: 8
    armor: none
    weapons: [short_sword]
    abilities:
      weapon: {talent: 6, training: 8, modifier: 0}
      maneuver: {talent: 4, training: 6, modifier: 1}
    size: large
    defends: true
    at: [6, 5]
  - id: blue_3
    tier: bruiser
    strength: 0
    body: 7
    armor: medium
    weapons: [rapier, short_sword]
    shield: true
    abilities:
      weapon: {talent: 8, training: 8, modifier: 0}
      maneuver: {talent: 4, training: 8, modifier: 1}
      armor: {talent: 8, training: 8, modifier: 1}
      shield: {talent: 8, training: 8, modifier: 0}
      resisting: {talent: 10, training: 6, modifier: 1}
    at: [5, 1]
