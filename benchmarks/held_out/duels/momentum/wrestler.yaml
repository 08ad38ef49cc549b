format: 1
ruleset: momentum
description: "A wrestler against a sword with 1 Momentum a round. The Thrown must stand up, or fight at Disadvantage."
rules:
  attacks_per_turn: 1
  ban: [move, flourish, focus, fist, shove, stun, distract, sweep, dodge, interfere]
sides:
  - fighters:
      - id: wrestler
        body: 7
        refill: 3
        strength: 2
        armor_rating: 6
        abilities:
          weapon: {talent: 10, training: 10, modifier: 1}
  - fighters:
      - id: soldier
        body: 8
        refill: 1
        weapons: [{name: sword, strike: 7, properties: [one-handed]}]
        abilities:
          weapon: {talent: 6, training: 6, modifier: 1}
