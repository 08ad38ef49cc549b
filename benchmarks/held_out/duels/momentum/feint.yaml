format: 1
ruleset: momentum
description: "A rapier against a shield that rests on Talent, with no limit on attacks. One Feint lasts the round."
rules:
  ban: [move, flourish, fist, attack+shield, distract, disarm, pierce, shove, stun, dodge, interfere, parry]
sides:
  - fighters:
      - id: fencer
        body: 6
        weapons: [rapier]
        abilities:
          weapon: {talent: 10, training: 8, modifier: 1}
  - fighters:
      - id: guard
        body: 6
        shield: true
        weapons: [{name: mace, strike: 3}]
        abilities:
          weapon: {talent: 6, training: 8, modifier: 1}
          shield: {talent: 12, training: 6, modifier: 1}
