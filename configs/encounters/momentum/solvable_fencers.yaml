format: 1
ruleset: momentum
description: "Solvable: rapier against sword and mail, with no limit on attacks. Feint, Pierce, or hold a Parry?"
rules:
  ban: [move, flourish, fist, focus, shove, stun, throw, distract, disarm, sweep, dodge, interfere]
sides:
  - name: rapier
    fighters:
      - {id: lio, use: fencer, weapons: [rapier], potions: 0, body: 15, strength: 2, armored: false}
  - name: sword
    fighters:
      - {id: mira, use: swordsman, shield: false, body: 7}
