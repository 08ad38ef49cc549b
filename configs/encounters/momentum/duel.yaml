format: 1
ruleset: momentum
description: Sword and shield against a maul, with no limit on attacks. Spend now, or keep Momentum to defend?
sides:
  - name: shield
    fighters:
      - {id: mira, use: swordsman, at: [5, 6]}
  - name: hammer
    fighters:
      - {id: orc, use: breaker, strength: 0, at: [6, 6]}
