format: 1
ruleset: momentum
description: A party must get through a door and stop a rite before the altar has had its last use.
map:
  rows:
    - "......#......."
    - "......#......."
    - "......#..#...."
    - ".............."
    - "......#..#...."
    - "......#......."
    - "......#......."
    - ".............."
objects:
  - {kind: door, name: gate, at: [6, 3]}
  - {kind: door, name: postern, at: [6, 7], open: true}
  - {kind: goal, name: altar, at: [13, 3], side: 1, uses: 10}
sides:
  - name: party
    fighters:
      - {id: mira, use: swordsman, at: [2, 3]}
      - {id: tam, use: fencer, at: [2, 5]}
      - {id: wren, use: ranger, at: [1, 4]}
  - name: cult
    fighters:
      - {id: priest, use: pikeman, body: 22, armor: heavy, at: [12, 3]}
      - {id: ogre, use: ogre, at: [9, 3]}
