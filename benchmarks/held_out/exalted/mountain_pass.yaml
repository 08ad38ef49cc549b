format: 1
ruleset: exalted
description: Steppe riders and their hounds strike a caravan's five guards on broken ground.
rules: {preset: corebook}
field:
  zones:
    - {at: [5, 4], difficult: true}
    - {at: [5, 6], difficult: true}
    - {at: [7, 5], cover: light}
sides:
  - name: riders
    fighters:
      - {id: chief, name: Chief, use: lancer, attacks: [sword], willpower_points: 2, at: [4, 5]}
      - id: rider
        name: Rider
        count: 2
        at: [4, 5]
        sheet: {strength: 3, dexterity: 3, stamina: 4, wits: 3, melee: 3, athletics: 2,
                awareness: 3, dodge: 2}
        armor: leathers
        mount_speed: 4
        attacks: [spear]
      - {id: hound, name: Hound, use: wolf, soak: 5, count: 2, at: [5, 5]}
  - name: caravan
    fighters:
      - {id: sergeant, name: Sergeant, use: duelist, at: [6, 5]}
      - {id: pike, name: Pike, use: militia, count: 2, at: [6, 5]}
      - {id: teamster, name: Teamster, use: bandit, at: [6, 5]}
      - {id: bowman, name: Bowman, use: archer, at: [7, 5]}
