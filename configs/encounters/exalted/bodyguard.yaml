format: 1
ruleset: exalted
description: A bodyguard holds off bandits while a scholar opens a sealed door.
tasks:
  - {side: 0, name: open the seal, at: [5, 5], pool: 7, difficulty: 2, needed: 18}
sides:
  - name: expedition
    fighters:
      - {id: bodyguard, name: Bodyguard, use: bodyguard, at: [5, 5]}
      - {id: scholar, name: Scholar, use: scholar, at: [5, 5]}
  - name: bandits
    fighters:
      - {id: bandit, name: Bandit, use: bandit, count: 3, at: [6, 5]}
