format: 1
ruleset: momentum
description: A knight with axe and shield against a quick duelist, at two attacks a turn.
rules: {attacks_per_turn: 2}
map: {width: 8, height: 8}
sides:
  - name: accuser
    fighters:
      - id: knight
        name: Knight
        at: [1, 4]
        body: 16
        strength: 1
        armor: heavy
        shield: true
        weapons: [axe]
        abilities:
          weapon: {talent: 6, training: 8, modifier: 1}
          shield: {talent: 6, training: 8}
          armor: {talent: 6, training: 6}
          maneuver: {talent: 4, training: 6}
  - name: accused
    fighters:
      - id: duelist
        name: Duelist
        at: [6, 3]
        tier: rival
        steadfast: true
        body: 18
        strength: 1
        armor: light
        potions: 1
        weapons: [rapier, dagger]
        abilities:
          weapon: {talent: 10, training: 8, modifier: 1}
          armor: {talent: 6, training: 4}
          maneuver: {talent: 8, training: 8, modifier: 1}
