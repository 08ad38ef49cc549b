format: 1
ruleset: momentum
description: "A sword against a dodger, in a corner where no step leads out of reach. Sweep hinders the Dodge."
rules:
  attacks_per_turn: 1
  ban: [move, flourish, fist, distract, interfere]
map: {rows: ["..", ".#"]}
sides:
  - fighters:
      - id: soldier
        body: 14
        at: [0, 0]
        refill: 2
        weapons: [short_sword]
        abilities:
          weapon: {talent: 6, training: 6, modifier: 1}
  - fighters:
      - id: acrobat
        body: 11
        at: [1, 0]
        refill: 2
        weapons: [{name: staff, strike: 5}]
        abilities:
          weapon: {talent: 6, training: 8, modifier: 1}
          maneuver: {talent: 10, training: 10, modifier: 1}
