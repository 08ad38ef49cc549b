format: 1
ruleset: momentum
description: Drawn by the generator at seed 9000617.
rules: {focus: maximize}
map:
  width: 16
  height: 10
  walls:
  - [2, 1]
  - [2, 4]
  - [2, 5]
  - [3, 1]
  - [5, 1]
  - [8, 7]
  - [8, 8]
  - [11, 1]
  - [11, 2]
  - [11, 7]
objects: []
sides:
- name: red
  fighters:
  - id: red_1
    tier: player
    strength: 0
    body: 22
    armor: light
    weapons: [maul]
    abilities:
      weapon: {talent: 8, training: 8, modifier: 1}
      maneuver: {talent: 8, training: 8, modifier: 1}
      armor: {talent: 8, training: 8, modifier: 0}
    abjuration: 6
    at: [5, 5]
  - id: red_2
    tier: minion
    strength: 2
    armor: heavy
    weapons: [axe]
    abilities:
      weapon: {talent: 6, training: 8, modifier: 1}
      maneuver: {talent: 6, training: 10, modifier: 0}
      armor: {talent: 8, training: 8, modifier: 2}
    abjuration: 5
    at: [6, 2]
  - id: red_3
    tier: player
    strength: 2
    body: 20
    armor: light
    weapons: [short_sword, axe]
    shield: true
    poisoner: true
    doses: 2
    spells: [venom_cloud, grasping_roots, frost_lance]
    spirit: 6
    abilities:
      weapon: {talent: 8, training: 8, modifier: 1}
      maneuver: {talent: 6, training: 8, modifier: 0}
      armor: {talent: 6, training: 8, modifier: 0}
      shield: {talent: 6, training: 8, modifier: 0}
      casting: {talent: 6, training: 8, modifier: 1}
    size: large
    defends: true
    at: [5, 7]
  - id: red_4
    tier: tank
    strength: 2
    body: 18
    armor: medium
    weapons: [bow]
    abilities:
      weapon: {talent: 6, training: 6, modifier: 0}
      maneuver: {talent: 4, training: 8, modifier: 2}
      armor: {talent: 8, training: 8, modifier: 1}
    defends: true
    at: [6, 3]
  - id: red_5
    tier: minion
    strength: 0
    armor: heavy
    weapons: [rapier]
    abilities:
      weapon: {talent: 10, training: 8, modifier: 0}
      maneuver: {talent: 6, training: 8, modifier: 0}
      armor: {talent: 8, training: 8, modifier: 1}
    size: large
    at: [6, 6]
  - id: red_6
    tier: player
    strength: 2
    body: 18
    armor: light
    weapons: [maul]
    abilities:
      weapon: {talent: 10, training: 8, modifier: 1}
      maneuver: {talent: 4, training: 10, modifier: 1}
      armor: {talent: 10, training: 8, modifier: 0}
    defends: true
    at: [5, 4]
- name: blue
  fighters:
  - id: blue_1
    tier: rival
    strength: 1
    body: 14
    armor: light
    weapons: [short_sword]
    abilities:
      weapon: {talent: 10, training: 8, modifier: 0}
      maneuver: {talent: 6, training: 6, modifier: 0}
      armor: {talent: 6, training: 8, modifier: 0}
    at: [12, 4]
  - id: blue_2
    tier: thug
    strength: 1
    body: 10
    armor: heavy
    weapons: [spear]
    abilities:
      weapon: {talent: 10, training: 8, modifier: 1}
      maneuver: {talent: 8, training: 10, modifier: 1}
      armor: {talent: 8, training: 6, modifier: 0}
    soak: 1
    at: [11, 4]
  - id: blue_3
    tier: nemesis
    strength: 1
    body: 16
    armor: light
    weapons: [spear, dagger, rapier]
    shield: true
    spells: [tremor, venom_cloud, fireball]
    spirit: 6
    abilities:
      weapon: {talent: 6, training: 8, modifier: 1}
      maneuver: {talent: 8, training: 6, modifier: 0}
      armor: {talent: 6, training: 8, modifier: 0}
      shield: {talent: 6, training: 8, modifier: 0}
      casting: {talent: 10, training: 8, modifier: 0}
    at: [12, 3]
  - id: blue_4
    tier: nemesis
    strength: 1
    body: 14
    armor: light
    weapons: [axe]
    poisoner: true
    doses: 1
    abilities:
      weapon: {talent: 4, training: 6, modifier: 1}
      maneuver: {talent: 6, training: 8, modifier: 0}
      armor: {talent: 4, training: 8, modifier: 0}
      resisting: {talent: 10, training: 6, modifier: 1}
    potions: 2
    abjuration: 5
    at: [10, 5]
  - id: blue_5
    tier: nemesis
    strength: 0
    body: 13
    armor: light
    weapons: [maul]
    abilities:
      weapon: {talent: 8, training: 8, modifier: 0}
      maneuver: {talent: 6, training: 6, modifier: 1}
      armor: {talent: 8, training: 6, modifier: 1}
    at: [10, 6]
