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
      - {id: sela, use: net_fighter, weapons: [whip], body: 15, armored: false, at: [0, 0]}
  - name: fists
    fighters:
      - {id: dorn, use: brawler, body: 12, armored: false, at: [1, 0]}
