format: 1
ruleset: momentum
description: "Solvable: an axe and a maul, one attack a turn. Crush the Block, or keep Momentum to react?"
rules:
  attacks_per_turn: 1
  ban: [move, flourish, focus, fist, attack+shield, shove, stun, throw, distract, sweep, sunder, parry, dodge]
sides:
  - name: shield
    fighters:
      - id: mira
        body: 12
        strength: 1
        armor: medium
        shield: true
        weapons: [{name: axe, strike: 6, properties: [one-handed, edged, axe]}]
        abilities:
          weapon: {talent: 6, training: 8, modifier: 1}
          shield: {talent: 8, training: 8, modifier: 1}
          armor: {talent: 6, training: 8, modifier: 1}
          maneuver: {talent: 6, training: 8, modifier: 1}
  - name: hammer
    fighters:
      - id: orc
        body: 14
        strength: 2
        armor: medium
        weapons: [{name: maul, strike: 7, properties: [heavy]}]
        abilities:
          weapon: {talent: 6, training: 8, modifier: 1}
          armor: {talent: 6, training: 8, modifier: 1}
          maneuver: {talent: 6, training: 6}
