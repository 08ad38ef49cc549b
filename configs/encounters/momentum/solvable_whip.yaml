format: 1
ruleset: momentum
description: "Solvable: a whip against bare fists in a narrow passage. Bind and Throw against the Dodge."
rules:
  attacks_per_turn: 1
  ban: [away, reach, flourish, fist, shove, stun, distract, overbear, entangle, interfere, parry, reactions]
map: {width: 3, height: 1}
sides:
  - name: whip
    fighters:
      - id: sela
        at: [0, 0]
        body: 15
        strength: 1
        armor: light
        armored: false
        weapons: [{name: whip, strike: 4, properties: [one-handed, reach, binding, entangling]}]
        abilities:
          weapon: {talent: 8, training: 8, modifier: 1}
          maneuver: {talent: 8, training: 8, modifier: 1}
  - name: fists
    fighters:
      - id: dorn
        at: [1, 0]
        body: 12
        strength: 3
        armor: light
        armored: false
        abilities:
          weapon: {talent: 8, training: 8, modifier: 1}
          maneuver: {talent: 6, training: 8, modifier: 1}
