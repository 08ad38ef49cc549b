format: 1
ruleset: momentum
description: "A chain against a dodger, in a corner. The Entangled cannot Dodge."
rules:
  attacks_per_turn: 1
  ban: [move, flourish, fist, distract, interfere]
map: {rows: ["..", ".#"]}
sides:
  - fighters:
      - id: slaver
        body: 19
        at: [0, 0]
        refill: 2
        weapons: [{name: chain, strike: 5, properties: [entangling]}]
        abilities:
          weapon: {talent: 8, training: 10, modifier: 1}
  - fighters:
      - id: runaway
        body: 11
        at: [1, 0]
        refill: 2
        weapons: [{name: staff, strike: 5}]
        abilities:
          weapon: {talent: 6, training: 8, modifier: 1}
          maneuver: {talent: 8, training: 6, modifier: 1}
