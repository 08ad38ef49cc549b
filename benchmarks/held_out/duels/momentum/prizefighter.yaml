format: 1
ruleset: momentum
description: "Fists against a sword, with no limit on attacks. Stun trades damage for the other's Momentum."
rules:
  ban: [move, flourish, fist, shove, throw, distract, sweep, dodge, interfere, parry]
sides:
  - fighters:
      - id: boxer
        body: 13
        strength: 1
        abilities:
          weapon: {talent: 8, training: 10, modifier: 1}
  - fighters:
      - id: soldier
        body: 15
        weapons: [short_sword]
        abilities:
          weapon: {talent: 6, training: 6, modifier: 1}
