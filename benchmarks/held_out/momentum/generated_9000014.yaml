format: 1
ruleset: momentum
description: Drawn by the generator at seed 9000014.
rules: {focus: maximize}
map:
  width: 10
  height: 8
  walls: []
objects: []
sides:
- name: red
  fighters:
  - id: red_1
    tier: player
    strength: 0
    body: 18
    armor: medium
    weapons: [net, axe, rapier]
    shield: true
    abilities:
      weapon: {talent: 6, training: 10, modifier: 0}
      maneuver: {talent: 6, training: 8, modifier: 1}
      armor: {talent: 4, training: 8, modifier: 1}
      shield: {talent: 10, training: 8, modifier: 1}
    at: [2, 1]
  - id: red_2
    tier: nemesis
    strength: 0
    body: 18
    armor: light
    weapons: [net, axe]
    abilities:
      weapon: {talent: 4, training: 8, modifier: 2}
      maneuver: {talent: 6, training: 10, modifier: 1}
      armor: {talent: 10, training: 8, modifier: 0}
    at: [4, 3]
  - id: red_3
    tier: player
    strength: 1
    body: 11
    armor: light
    weapons: [rapier]
    shield: true
    abilities:
      weapon: {talent: 6, training: 8, modifier: 1}
      maneuver: {talent: 6, training: 8, modifier: 0}
      armor: {talent: 6, training: 8, modifier: 0}
      shield: {talent: 6, training: 8, modifier: 1}
    size: small
    at: [2, 2]
  - id: red_4
    tier: rival
    strength: 0
    body: 13
    armor: medium
    weapons: [spear]
    abilities:
      weapon: {talent: 6, training: 8, modifier: 1}
      maneuver: {talent: 6, training: 8, modifier: 0}
      armor: {talent: 10, training: 8, modifier: 1}
    abjuration: 5
    size: large
    at: [3, 4]
  - id: red_5
    tier: player
    strength: 0
    body: 18
    armor: medium
    weapons: [lasso, rapier]
    abilities:
      weapon: {talent: 6, training: 10, modifier: 1}
      maneuver: {talent: 4, training: 8, modifier: 0}
      armor: {talent: 6, training: 10, modifier: 1}
    abjuration: 5
    at: [2, 3]
  - id: red_6
    tier: player
    strength: 2
    body: 15
    armor: medium
    weapons: [axe, rapier, short_sword, dagger]
    shield: true
    spells: [healing_circle, grasping_roots, spark, hold]
    spirit: 5
    abilities:
      weapon: {talent: 8, training: 8, modifier: 0}
      maneuver: {talent: 6, training: 10, modifier: 2}
      armor: {talent: 8, training: 8, modifier: 1}
      shield: {talent: 8, training: 8, modifier: 2}
      casting: {talent: 8, training: 8, modifier: 2}
    abjuration: 5
    at: [3, 6]
- name: blue
  fighters:
  - id: blue_1
    tier: player
    strength: 2
    body: 18
    armor: light
    weapons: [short_sword]
    shield: true
    abilities:
      weapon: {talent: 8, training: 8, modifier: 1}
      maneuver: {talent: 6, training: 8, modifier: 1}
      armor: {talent: 10, training: 10, modifier: 1}
      shield: {talent: 8, training: 8, modifier: 0}
    potions: 1
    soak: 1
    at: [7, 2]
  - id: blue_2
    tier: player
    strength: 1
    body: 15
    armor: medium
    weapons: [spear]
    shield: true
    abilities:
      weapon: {talent: 6, training: 8, modifier: 1}
      maneuver: {talent: 6, training: 8, modifier: 0}
      armor: {talent: 6, training: 8, modifier: 0}
      shield: {talent: 6, training: 10, modifier: 1}
    at: [6, 4]
  - id: blue_3
    tier: nemesis
    strength: 1
    body: 13
    armor: light
    weapons: [bow, short_sword, axe]
    abilities:
      weapon: {talent: 4, training: 8, modifier: 0}
      maneuver: {talent: 4, training: 8, modifier: 1}
      armor: {talent: 6, training: 6, modifier: 1}
      resisting: {talent: 6, training: 6, modifier: 0}
    soak: 1
    steadfast: true
    at: [5, 6]
  - id: blue_4
    tier: tank
    strength: 0
    body: 19
    armor: medium
    weapons: [whip]
    spells: [spark, grasping_roots]
    spirit: 9
    abilities:
      weapon: {talent: 8, training: 10, modifier: 2}
      maneuver: {talent: 8, training: 6, modifier: 1}
      armor: {talent: 10, training: 8, modifier: 0}
      casting: {talent: 6, training: 8, modifier: 0}
      resisting: {talent: 6, training: 8, modifier: 1}
    potions: 2
    abjuration: 6
    size: large
    at: [7, 4]
  - id: blue_5
    tier: thug
    strength: 1
    body: 13
    armor: none
    weapons: [short_sword]
    shield: true
    abilities:
      weapon: {talent: 6, training: 10, modifier: 1}
      maneuver: {talent: 6, training: 10, modifier: 0}
      shield: {talent: 6, training: 8, modifier: 1}
    soak: 2
    at: [7, 1]
  - id: blue_6
    tier: player
    strength: 0
    body: 17
    armor: light
    weapons: [short_sword, axe, rapier, dagger]
    abilities:
      weapon: {talent: 8, training: 8, modifier: 2}
      maneuver: {talent: 6, training: 10, modifier: 2}
      armor: {talent: 6, training: 6, modifier: 0}
    soak: 1
    at: [6, 1]
