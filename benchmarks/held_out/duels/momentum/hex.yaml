format: 1
ruleset: momentum
description: "A sling against a spell that takes two turns to cast. Distract undoes its progress."
rules:
  attacks_per_turn: 1
  ban: [move, flourish, attack+fist, shove, stun, throw, dodge, interfere, parry]
sides:
  - fighters:
      - id: slinger
        body: 10
        at: [0, 0]
        refill: 2
        weapons: [{name: sling, strike: 4, range: 6}]
        abilities:
          weapon: {talent: 4, training: 4}
  - fighters:
      - id: witch
        body: 13
        at: [3, 0]
        refill: 2
        spells: [{name: hex, cost: 3, spirit: 0, range: 6, damage: 9}]
        abilities:
          casting: {talent: 10, training: 8, modifier: 1}
