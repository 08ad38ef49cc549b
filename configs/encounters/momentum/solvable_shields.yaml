format: 1
ruleset: momentum
description: "Solvable: an axe and a maul, one attack a turn. Crush the Block, or keep Momentum to react?"
rules:
  attacks_per_turn: 1
  ban: [move, flourish, focus, fist, attack+shield, shove, stun, throw, distract, sweep, sunder, parry, dodge]
sides:
  - name: shield
    fighters:
      - {id: mira, use: swordsman, weapons: [axe], body: 12}
  - name: hammer
    fighters:
      - {id: orc, use: breaker, body: 14}
