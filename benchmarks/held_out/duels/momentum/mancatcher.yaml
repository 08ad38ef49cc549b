format: 1
ruleset: momentum
description: "A mancatcher against an axe with 1 Momentum a round, which is what getting free of Bind costs."
rules:
  attacks_per_turn: 1
  ban: [move, flourish, focus, fist, distract, overbear, sweep, sunder, dodge, interfere]
sides:
  - fighters:
      - id: jailer
        body: 8
        refill: 3
        strength: 1
        weapons: [mancatcher]
        abilities:
          weapon: {talent: 10, training: 8, modifier: 1}
  - fighters:
      - id: outlaw
        body: 7
        refill: 1
        weapons: [axe]
        abilities:
          weapon: {talent: 8, training: 6, modifier: 1}
