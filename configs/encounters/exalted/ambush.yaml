format: 1
ruleset: exalted
description: Hidden assassins fall on a patrol whose swords are sheathed.
field:
  zones:
    - {at: [4, 5], cover: light}
    - {at: [6, 4], cover: heavy, difficulty: 2}
sides:
  - name: assassins
    fighters:
      - {id: knife, name: Knife, use: assassin, at: [4, 5], cover: light, hidden: true}
      - {id: shadow, name: Shadow, use: assassin, at: [6, 4], cover: heavy, hidden: true}
  - name: patrol
    fighters:
      - {id: guard, name: Guard, use: soldier, health: [0, 1, 1, 1, 2, 2, 4], count: 2, at: [5, 5], ambushed: true}
      - {id: porter, name: Porter, use: scholar, at: [5, 5], ambushed: true}
