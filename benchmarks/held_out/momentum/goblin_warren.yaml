format: 1
ruleset: momentum
description: A goblin king, his shaman and four followers swarm three intruders.
map:
  rows:
    - "....#......."
    - "........#..."
    - "............"
    - "..##...##..."
    - "............"
    - "........#..."
    - "....#......."
sides:
  - name: intruders
    fighters:
      - {id: dwarf, name: Dwarf, use: swordsman, weapons: [axe], armor: heavy, body: 12, at: [1, 2]}
      - {id: monk, name: Monk, use: brawler, body: 12, at: [1, 4]}
      - {id: elf, name: Elf, use: ranger, body: 10, at: [0, 3]}
  - name: warren
    fighters:
      - {id: king, name: King, use: assassin, size: small, body: 26, at: [10, 3]}
      - {id: shaman, name: Shaman, use: warlock, tier: thug, size: small, spells: [spark, grasping_roots, mend],
         body: 16, at: [11, 1]}
      - {id: stabber_1, name: Stabber 1, use: goblin, at: [6, 2]}
      - {id: stabber_2, name: Stabber 2, use: goblin, at: [6, 4]}
      - {id: spearer, name: Spearer, use: goblin, weapons: [spear], at: [7, 0]}
      - {id: netter, name: Netter, use: goblin, weapons: [net, dagger], at: [7, 6]}
