format: 1
ruleset: exalted
description: An axe against a spear, face to face.
sides:
  - name: heroes
    fighters:
      - id: mira
        name: Mira
        join_battle: 7
        movement: 6
        parry: 4
        evasion: 3
        soak: 8
        armor_soak: 5
        attacks:
          - {name: axe, pool: 11, decisive_pool: 9, damage: 12, tags: [chopping]}
  - name: bandits
    fighters:
      - id: bandit
        name: Bandit
        join_battle: 7
        movement: 6
        parry: 4
        evasion: 3
        soak: 7
        armor_soak: 3
        attacks:
          - {name: spear, pool: 11, decisive_pool: 9, damage: 12, tags: [piercing, reaching]}
