format: 1
ruleset: momentum
description: Three explorers are surprised by giant spiders with webs and venom.
rules: {attacks_per_turn: 2}
map:
  rows:
    - "##........##"
    - "#..........#"
    - "....#......."
    - "........#..."
    - "............"
    - "...#........"
    - "#......#...#"
    - "##........##"
sides:
  - name: explorers
    fighters:
      - {id: warden, name: Warden, use: swordsman, surprised: true, body: 12, at: [5, 4]}
      - {id: miner, name: Miner, use: breaker, surprised: true, body: 14, at: [6, 4]}
      - {id: herbalist, name: Herbalist, use: mage, spells: [spark, mend, tremor], surprised: true, at: [5, 5]}
  - name: spiders
    fighters:
      - id: mother
        name: Mother
        at: [10, 2]
        tier: rival
        size: large
        body: 56
        strength: 3
        armor: light
        poisoner: true
        doses: 3
        weapons:
          - {name: fangs, strike: 5, properties: [piercing], coated: true}
          - {name: web, strike: 3, properties: [binding, entangling, thrown], range: 4}
        abilities: &spider
          weapon: {talent: 8, training: 8}
          armor: {talent: 6, training: 4}
          maneuver: {talent: 8, training: 6}
      - {id: hunter_1, name: Hunter 1, tier: thug, body: 22, strength: 1, weapons: [{name: fangs, strike: 5}],
         abilities: *spider, at: [1, 2]}
      - {id: hunter_2, name: Hunter 2, tier: thug, body: 22, strength: 1, weapons: [{name: fangs, strike: 5}],
         abilities: *spider, at: [9, 7]}
