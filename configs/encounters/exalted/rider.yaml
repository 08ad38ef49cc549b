format: 1
ruleset: exalted
description: A mounted lancer charges a spearman and a crossbowman.
sides:
  - name: cavalry
    fighters:
      - {id: lancer, name: Lancer, use: lancer, at: [3, 5]}
  - name: footmen
    fighters:
      - {id: spearman, name: Spearman, use: militia, at: [5, 5]}
      - id: crossbowman
        name: Crossbowman
        use: militia
        at: [6, 5]
        attacks:
          - {use: crossbow, pool: 10, decisive_pool: 6, damage: 13}
          - {use: club, pool: 8, decisive_pool: 4, damage: 9}
