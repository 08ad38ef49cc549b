format: 1
ruleset: exalted
description: A Solar hero against a battle group and its captain.
sides:
  - name: hero
    fighters:
      - {id: solar, name: Solar, use: solar, at: [4, 5]}
  - name: army
    fighters:
      - {id: legion, name: Legion, use: legion, at: [5, 5]}
      - {id: captain, name: Captain, use: adept, attacks: [jade_blade], at: [5, 5]}
