format: 1
ruleset: exalted
description: Three against three, with mixed gear.
sides:
  - name: wardens
    fighters:
      - {id: duelist, name: Duelist, use: duelist}
      - {id: soldier, name: Soldier, use: soldier}
      - {id: pikeman, name: Pikeman, use: brute, attacks: [pike], health: [0, 1, 1, 2, 2, 4]}
  - name: raiders
    fighters:
      - {id: chief, name: Chief, use: duelist, attacks: [axe]}
      - {id: bandit, name: Bandit, use: bandit}
      - {id: brute, name: Brute, use: brute}
