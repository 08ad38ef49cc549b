format: 1
ruleset: momentum
description: Two companies of four meet in a vault that both came to rob.
rules: {attacks_per_turn: 1, focus: advantage}
map:
  rows:
    - "............"
    - "..#..##..#.."
    - "............"
    - "............"
    - "............"
    - "..#..##..#.."
    - "............"
sides:
  - name: lanterns
    fighters:
      - {id: captain, name: Captain, use: swordsman, body: 14, at: [2, 3]}
      - {id: halberdier, name: Halberdier, use: breaker,
         weapons: [{name: halberd, strike: 6, properties: [reach, axe, edged]}], body: 14, at: [1, 2]}
      - {id: poacher, name: Poacher, use: ranger, at: [0, 6]}
      - {id: druid, name: Druid, use: mage, spells: [spark, grasping_roots, mend, tremor], at: [0, 4]}
  - name: jackdaws
    fighters:
      - {id: bravo, name: Bravo, use: fencer, body: 18, at: [9, 3]}
      - {id: strongman, name: Strongman, use: breaker, body: 18, at: [9, 4]}
      - {id: retiarius, name: Retiarius, use: net_fighter, weapons: [spear, net], strength: 2, at: [10, 2]}
      - {id: hexer, name: Hexer, use: mage, spells: [frost_lance, venom_cloud, hold], at: [11, 5]}
