format: 1
ruleset: momentum
description: A young dragon that breathes fire, and two kobolds, against a party of four.
rules: {attacks_per_turn: 2}
map:
  width: 14
  height: 10
  walls: [[4, 2], [4, 7], [8, 3], [8, 6], [9, 6]]
sides:
  - name: party
    fighters:
      - {id: paladin, name: Paladin, use: swordsman, armor: heavy, at: [2, 4]}
      - {id: slayer, name: Slayer, use: breaker, at: [2, 6]}
      - {id: bowyer, name: Bowyer, use: ranger, at: [0, 2]}
      - {id: cleric, name: Cleric, use: mage, spells: [spark, frost_lance, healing_circle], at: [0, 5]}
  - name: lair
    fighters:
      - id: dragon
        name: Dragon
        at: [11, 5]
        tier: nemesis
        size: huge
        steadfast: true
        body: 90
        strength: 3
        armor: medium
        abjuration: 5
        spirit: 6
        weapons: [{name: claws, strike: 6, properties: [edged, reach, heavy]}]
        spells: [{name: fire breath, cost: 3, spirit: 3, range: 5, radius: 2, damage: 6}]
        abilities:
          weapon: {talent: 8, training: 8, modifier: 1}
          armor: {talent: 8, training: 6}
          maneuver: {talent: 6, training: 6}
          casting: {talent: 8, training: 8}
      - {id: kobold_1, name: Kobold 1, use: goblin, weapons: [spear], at: [9, 2]}
      - {id: kobold_2, name: Kobold 2, use: goblin, weapons: [bow], at: [12, 8]}
