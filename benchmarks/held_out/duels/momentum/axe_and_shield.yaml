format: 1
ruleset: momentum
description: "An axe against a fine shield. Sunder the Block, Focus, or keep the Momentum to Parry?"
rules:
  attacks_per_turn: 1
  ban: [move, flourish, fist, attack+shield, shove, stun, distract, sweep, dodge, interfere]
sides:
  - fighters:
      - id: raider
        body: 6
        refill: 3
        strength: 1
        weapons: [axe]
        abilities:
          weapon: {talent: 10, training: 6, modifier: 1}
  - fighters:
      - id: guard
        body: 16
        refill: 2
        shield: true
        weapons: [{name: spear, strike: 5}]
        abilities:
          weapon: {talent: 6, training: 8, modifier: 1}
          shield: {talent: 10, training: 10, modifier: 1}
