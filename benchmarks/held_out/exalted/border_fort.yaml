format: 1
ruleset: exalted
description: Five defenders hold a breach against a warband of six, with a battle group on each side.
field:
  size: [9, 7]
  zones:
    - {at: [2, 3], cover: heavy}
    - {at: [4, 2], difficult: true}
    - {at: [4, 4], difficult: true}
sides:
  - name: garrison
    fighters:
      - {id: commander, name: Commander, use: adept, armor: leathers, attacks: [sword], at: [3, 3]}
      - {id: spears, name: Spears, use: militia, group: {size: 1, drill: poor}, at: [3, 3]}
      - {id: shieldman, name: Shieldman, use: bodyguard, at: [3, 3]}
      - {id: archer, name: Archer, use: archer, count: 2, at: [2, 3]}
  - name: warband
    fighters:
      - id: warlord
        name: Warlord
        at: [4, 3]
        join_battle: 7
        movement: 6
        parry: 6
        evasion: 3
        soak: 10
        armor_soak: 3
        health: [0, 1, 1, 1, 2, 2, 2, 4]
        attacks:
          - {name: great axe, pool: 12, decisive_pool: 9, damage: 15, tags: [chopping, two-handed]}
      - {id: raiders, name: Raiders, use: bandit, group: {size: 2, drill: poor}, at: [5, 3]}
      - {id: reaver, name: Reaver, use: bandit, count: 2, at: [4, 3]}
      - {id: war_dog, name: War Dog, use: wolf, count: 2, at: [4, 3]}
