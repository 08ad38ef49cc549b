format: 1
ruleset: momentum
description: Five raiders come at five guards around the wagons.
rules: {attacks_per_turn: 2}
map:
  width: 16
  height: 10
  walls: [[4, 3], [5, 3], [4, 6], [5, 6], [11, 1], [12, 8]]
sides:
  - name: guards
    fighters:
      - {id: sergeant, name: Sergeant, use: swordsman, body: 12, at: [6, 4]}
      - {id: shield, name: Shield, use: guard, body: 12, at: [6, 5]}
      - {id: pike_1, name: Pike 1, use: pikeman, at: [5, 4]}
      - {id: pike_2, name: Pike 2, use: pikeman, at: [5, 5]}
      - {id: outrider, name: Outrider, use: sniper, at: [2, 4]}
  - name: raiders
    fighters:
      - {id: chief, name: Chief, use: bandit, tier: rival, strength: 3, body: 28, at: [13, 4]}
      - {id: ogre, name: Ogre, use: ogre, body: 30, at: [13, 6]}
      - {id: lasher, name: Lasher, use: slaver, strength: 2, body: 16, at: [12, 2]}
      - {id: raider, name: Raider, use: bandit, body: 16, strength: 1, at: [14, 7]}
      - {id: sniper, name: Sniper, use: sniper, at: [15, 0]}
