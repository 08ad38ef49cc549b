format: 1
ruleset: momentum
description: A necromancer and four of his dead, behind the open doors of a crypt, against four hunters.
map:
  rows:
    - ".....#........"
    - ".....#..#..#.."
    - ".............."
    - ".....#........"
    - ".....#........"
    - ".............."
    - ".....#..#..#.."
    - ".....#........"
objects:
  - {kind: door, name: north door, at: [5, 2], open: true}
  - {kind: door, name: south door, at: [5, 5], open: true}
sides:
  - name: hunters
    fighters:
      - {id: templar, name: Templar, use: swordsman, abjuration: 5, at: [3, 2]}
      - {id: sexton, name: Sexton, use: breaker, at: [3, 5]}
      - {id: duelist, name: Duelist, use: fencer, at: [2, 3]}
      - {id: acolyte, name: Acolyte, use: mage, at: [1, 4]}
  - name: dead
    fighters:
      - {id: necromancer, name: Necromancer, use: warlock, spells: [frost_lance, venom_cloud, spark], spirit: 12,
         body: 26, at: [12, 3]}
      - {id: wight, name: Wight, use: guard, steadfast: true, strength: 3, body: 28, at: [7, 2]}
      - {id: ghoul, name: Ghoul, use: bandit, steadfast: true, body: 20,
         weapons: [{name: claws, strike: 5, properties: [light, edged]}], at: [7, 5]}
      - {id: skeleton_1, name: Skeleton 1, use: sniper, steadfast: true, at: [13, 2]}
      - {id: skeleton_2, name: Skeleton 2, use: goblin, size: medium, steadfast: true, weapons: [short_sword],
         at: [9, 4]}
