format: 1
ruleset: momentum
description: "A maul against a rapier that Parries well. Crush is the way through."
rules:
  attacks_per_turn: 1
  ban: [move, flourish, fist, shove, stun, throw, distract, feint, disarm, pierce, dodge]
sides:
  - fighters:
      - id: breaker
        body: 14
        refill: 2
        weapons: [{name: maul, strike: 6, properties: [heavy]}]
        abilities:
          weapon: {talent: 8, training: 8, modifier: 1}
          maneuver: {talent: 6, training: 8, modifier: 1}
  - fighters:
      - id: fencer
        body: 9
        refill: 2
        weapons: [rapier]
        abilities:
          weapon: {talent: 10, training: 10, modifier: 1}
          maneuver: {talent: 6, training: 6}
