format: 1
ruleset: momentum
description: "Solvable: rapier against sword and mail, with no limit on attacks. Feint, Pierce, or hold a Parry?"
rules:
  ban: [move, flourish, fist, focus, shove, stun, throw, distract, disarm, sweep, dodge, interfere]
sides:
  - name: rapier
    fighters:
      - id: lio
        body: 15
        strength: 2
        armor: light
        armored: false
        weapons: [{name: rapier, strike: 5, properties: [one-handed, light, piercing]}]
        abilities:
          weapon: {talent: 8, training: 8, modifier: 1}
          maneuver: {talent: 8, training: 8, modifier: 1}
  - name: sword
    fighters:
      - id: mira
        body: 7
        strength: 1
        armor: medium
        weapons: [{name: short sword, strike: 6, properties: [one-handed, edged]}]
        abilities:
          weapon: {talent: 6, training: 8, modifier: 1}
          armor: {talent: 6, training: 8, modifier: 1}
          maneuver: {talent: 6, training: 8, modifier: 1}
