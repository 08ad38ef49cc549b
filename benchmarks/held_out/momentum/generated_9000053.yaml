format: 1
ruleset: momentum
description: Drawn by the generator at seed 9000053.
rules: {focus: advantage, attacks_per_turn: 1}
map:
  width: 10
  height: 8
  walls: []
objects: []
sides:
- name: red
  fighters:
  - id: red_1
    tier: rival
    strength: 0
    body: 18
    armor: light
    weapons: [maul]
    spells: [fireball]
    spirit: 4
    abilities:
      weapon: {talent: 8, training: 8, modifier: 1}
      maneuver: {talent: 6, training: 6, modifier: 2}
      armor: {talent: 4, training: 8, modifier: 0}
      casting: {talent: 10, training: 8, modifier: 1}
    potions: 2
    size: small
    at: [2, 4]
  - id: red_2
    tier: rival
    strength: 0
    body: 18
    armor: light
    weapons: [mancatcher]
    abilities:
      weapon: {talent: 6, training: 8, modifier: 1}
      maneuver: {talent: 10, training: 8, modifier: 0}
      armor: {talent: 10, training: 8, modifier: 0}
    size: small
    at: [2, 5]
  - id: red_3
    tier: thug
    strength: 2
    body: 28
    armor: heavy
    weapons: [axe, short_sword, dagger, rapier]
    shield: true
    abilities:
      weapon: {talent: 6, training: 6, modifier: 2}
      maneuver: {talent: 4, training: 8, modifier: 1}
      armor: {talent: 6, training: 10, modifier: 0}
      shield: {talent: 6, training: 8, modifier: 1}
    potions: 1
    at: [3, 3]
  - id: red_4
    tier: player
    strength: 1
    body: 28
    armor: none
    weapons: [spear, axe]
    shield: true
    abilities:
      weapon: {talent: 4, training: 8, modifier: 2}
      maneuver: {talent: 8, training: 8, modifier: 1}
      shield: {talent: 8, training: 8, modifier: 0}
      resisting: {talent: 10, training: 6, modifier: 1}
    at: [3, 6]
  - id: red_5
    tier: player
    strength: 1
    body: 22
    armor: medium
    weapons: [spear]
    abilities:
      weapon: {talent: 6, training: 6, modifier: 2}
      maneuver: {talent: 10, training: 8, modifier: 1}
      armor: {talent: 8, training: 10, modifier: 1}
      resisting: {talent: 6, training: 6, modifier: 0}
    size: small
    at: [3, 5]
- name: blue
  fighters:
  - id: blue_1
    tier: nemesis
    strength: 1
    body: 14
    armor: heavy
    weapons: [bow, rapier, short_sword, axe]
    spells: [grasping_roots, fireball]
    spirit: 10
    abilities:
      weapon: {talent: 6, training: 6, modifier: 1}
      maneuver: {talent: 8, training: 8, modifier: 1}
      armor: {talent: 6, training: 10, modifier: 1}
      casting: {talent: 6, training: 8, modifier: 1}
    abjuration: 5
    at: [5, 4]
  - id: blue_2
    tier: rival
    strength: 0
    body: 14
    armor: light
    weapons: [spear]
    abilities:
      weapon: {talent: 10, training: 8, modifier: 1}
      maneuver: {talent: 8, training: 6, modifier: 0}
      armor: {talent: 8, training: 6, modifier: 1}
    at: [6, 3]
  - id: blue_3
    tier: player
    strength: 0
    body: 9
    armor: medium
    weapons: [maul]
    abilities:
      weapon: {talent: 6, training: 10, modifier: 1}
      maneuver: {talent: 6, training: 6, modifier: 1}
      armor: {talent: 6, training: 8, modifier: 0}
    soak: 1
    abjuration: 5
    size: small
    at: [6, 5]
  - id: blue_4
    tier: tank
    strength: 1
    body: 9
    armor: heavy
    weapons: [bow]
    abilities:
      weapon: {talent: 6, training: 8, modifier: 1}
      maneuver: {talent: 8, training: 8, modifier: 1}
      armor: {talent: 8, training: 8, modifier: 0}
    abjuration: 5
    at: [7, 3]
  - id: blue_5
    tier: rival
    strength: 0
    body: 13
    armor: medium
    weapons: [spear]
    shield: true
    abilities:
      weapon: {talent: 6, training: 6, modifier: 1}
      maneuver: {talent: 10, training: 8, modifier: 0}
      armor: {talent: 10, training: 10, modifier: 0}
      shield: {talent: 4, training: 6, modifier: 0}
    defends: true
    at: [6, 4]
