format: 1
ruleset: momentum
description: Drawn by the generator at seed 9000017.
rules: {focus: advantage, attacks_per_turn: 1}
map:
  width: 12
  height: 12
  walls: []
objects: []
sides:
- name: red
  fighters:
  - id: red_1
    tier: bruiser
    strength: 0
    body: 23
    armor: medium
    weapons: [dagger]
    shield: true
    abilities:
      weapon: {talent: 8, training: 10, modifier: 1}
      maneuver: {talent: 4, training: 10, modifier: 0}
      armor: {talent: 6, training: 10, modifier: 1}
      shield: {talent: 4, training: 10, modifier: 1}
    at: [2, 4]
  - id: red_2
    tier: player
    strength: 1
    body: 14
    armor: light
    weapons: [spear, rapier]
    poisoner: true
    doses: 1
    abilities:
      weapon: {talent: 6, training: 8, modifier: 2}
      maneuver: {talent: 4, training: 8, modifier: 0}
      armor: {talent: 10, training: 10, modifier: 2}
    steadfast: true
    at: [2, 8]
  - id: red_3
    tier: rival
    strength: 0
    body: 16
    armor: medium
    weapons: [bow, short_sword]
    spells: [venom_cloud, frost_lance, mend]
    spirit: 5
    abilities:
      weapon: {talent: 6, training: 10, modifier: 0}
      maneuver: {talent: 8, training: 6, modifier: 1}
      armor: {talent: 6, training: 8, modifier: 1}
      casting: {talent: 6, training: 6, modifier: 1}
      resisting: {talent: 8, training: 8, modifier: 0}
    steadfast: false
    at: [3, 5]
  - id: red_4
    tier: tank
    strength: 2
    body: 18
    armor: medium
    weapons: [spear]
    poisoner: true
    doses: 1
    abilities:
      weapon: {talent: 10, training: 6, modifier: 2}
      maneuver: {talent: 6, training: 8, modifier: 0}
      armor: {talent: 6, training: 8, modifier: 1}
    soak: 1
    abjuration: 5
    size: small
    defends: true
    at: [3, 8]
- name: blue
  fighters:
  - id: blue_1
    tier: nemesis
    strength: 2
    body: 15
    armor: light
    weapons: []
    abilities:
      weapon: {talent: 6, training: 8, modifier: 2}
      maneuver: {talent: 6, training: 8, modifier: 0}
      armor: {talent: 4, training: 8, modifier: 1}
    steadfast: false
    at: [8, 8]
  - id: blue_2
    tier: thug
    strength: 0
    body: 13
    armor: heavy
    weapons: [spear]
    spells: [venom_cloud, healing_circle, mend, frost_lance]
    spirit: 10
    abilities:
      weapon: {talent: 8, training: 10, modifier: 1}
      maneuver: {talent: 6, training: 8, modifier: 1}
      armor: {talent: 6, training: 8, modifier: 1}
      casting: {talent: 6, training: 8, modifier: 2}
    potions: 1
    at: [9, 4]
  - id: blue_3
    tier: player
    strength: 0
    body: 13
    armor: heavy
    weapons: [short_sword]
    abilities:
      weapon: {talent: 6, training: 10, modifier: 1}
      maneuver: {talent: 10, training: 10, modifier: 0}
      armor: {talent: 8, training: 8, modifier: 1}
    at: [10, 8]
  - id: blue_4
    tier: player
    strength: 1
    body: 15
    armor: heavy
    weapons: [short_sword]
    shield: true
    abilities:
      weapon: {talent: 6, training: 8, modifier: 1}
      maneuver: {talent: 4, training: 8, modifier: 1}
      armor: {talent: 6, training: 8, modifier: 1}
      shield: {talent: 8, training: 8, modifier: 0}
    abjuration: 5
    at: [9, 3]
