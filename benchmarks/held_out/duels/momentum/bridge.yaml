format: 1
ruleset: momentum
description: "A shield against a slow, heavy blade on a narrow bridge. A Shove makes it walk back before it strikes."
rules:
  attacks_per_turn: 1
  ban: [away, reach, flourish, fist, stun, distract, dodge, interfere, parry, block]
map: {width: 5, height: 1}
sides:
  - fighters:
      - id: warden
        body: 10
        at: [1, 0]
        refill: 3
        armor_rating: 4
        strength: 1
        shield: true
        abilities:
          weapon: {talent: 8, training: 6, modifier: 1}
  - fighters:
      - id: giant
        body: 11
        at: [2, 0]
        refill: 2
        weapons: [{name: great sword, strike: 8}]
        abilities:
          weapon: {talent: 10, training: 6, modifier: 1}
