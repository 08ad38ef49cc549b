format: 1
ruleset: exalted
description: Two bodyguards and the envoy in their care meet two bandits on the road.
sides:
  - name: escort
    fighters:
      - {id: guard, name: Guard, use: bodyguard, count: 2, at: [5, 5]}
      - {id: envoy, name: Envoy, use: scholar, at: [5, 5]}
  - name: bandits
    fighters:
      - {id: bandit, name: Bandit, use: bandit, count: 2, at: [6, 5]}
