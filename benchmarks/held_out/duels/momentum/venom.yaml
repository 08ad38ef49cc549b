format: 1
ruleset: momentum
description: "A coated dagger against a maul. Poison does the work that the blade cannot."
rules:
  attacks_per_turn: 1
  ban: [move, flourish, fist, distract, feint, disarm, pierce, crush, shove, stun, throw, dodge, parry]
sides:
  - fighters:
      - id: assassin
        body: 11
        refill: 2
        armor_rating: 5
        poisoner: true
        weapons: [{use: dagger, coated: true}]
        abilities:
          weapon: {talent: 6, training: 8, modifier: 1}
          maneuver: {talent: 6, training: 8, modifier: 1}
  - fighters:
      - id: brute
        body: 18
        refill: 3
        weapons: [{name: maul, strike: 6, properties: [heavy]}]
        abilities:
          weapon: {talent: 6, training: 8, modifier: 1}
          resisting: {talent: 6, training: 6, modifier: 1}
