format: 1
ruleset: momentum
description: "A halberd against a sword and light armor. Overbear the Parry, Pierce the armor, or both?"
rules:
  attacks_per_turn: 1
  ban: [move, flourish, fist, distract, sweep, dodge, interfere]
sides:
  - fighters:
      - id: halberdier
        body: 13
        weapons: [{name: halberd, strike: 6, properties: [reach, piercing]}]
        abilities:
          weapon: {talent: 8, training: 8, modifier: 1}
  - fighters:
      - id: knight
        body: 9
        refill: 2
        armor: light
        weapons: [{name: sword, strike: 4, properties: [one-handed]}]
        abilities:
          weapon: {talent: 10, training: 10, modifier: 1}
          armor: {talent: 10, training: 10, modifier: 1}
