format: 1
ruleset: momentum
description: "A dagger against a great sword. After a Disarm, picking it up takes the Momentum that would go on Focus."
rules:
  attacks_per_turn: 1
  ban: [move, flourish, fist, distract, feint, pierce, shove, stun, throw, dodge, interfere]
sides:
  - fighters:
      - id: cutpurse
        body: 11
        refill: 3
        armor_rating: 5
        weapons: [dagger]
        abilities:
          weapon: {talent: 8, training: 8, modifier: 1}
  - fighters:
      - id: mercenary
        body: 14
        armor_rating: 4
        refill: 2
        weapons: [{name: great sword, strike: 7}]
        abilities:
          weapon: {talent: 8, training: 8, modifier: 1}
