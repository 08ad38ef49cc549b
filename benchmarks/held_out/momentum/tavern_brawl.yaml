format: 1
ruleset: momentum
description: Fists, a stool and a knife among the tables, at one attack a turn.
rules: {attacks_per_turn: 1}
map:
  width: 8
  height: 7
  walls: [[2, 2], [5, 2], [2, 4], [5, 4]]
sides:
  - name: regulars
    fighters:
      - {id: smith, name: Smith, use: brawler, body: 22, at: [1, 3]}
      - id: carter
        name: Carter
        use: breaker
        armor: none
        body: 20
        weapons: [{name: stool, strike: 5, properties: [heavy]}]
        at: [1, 5]
  - name: strangers
    fighters:
      - {id: cardsharp, name: Cardsharp, use: fencer, weapons: [dagger], potions: 0, body: 10, at: [6, 3]}
      - {id: minder, name: Minder, use: brawler, tier: bruiser, size: large, body: 12, at: [6, 1]}
