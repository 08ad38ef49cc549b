format: 1
ruleset: exalted
description: Four heroes break in on a blood-mad demon and the three who called it.
rules: {preset: corebook}
sides:
  - name: heroes
    fighters:
      - {id: priest, name: Priest, use: adept, attacks: [mace], charms: [sure_stroke, second_wind, turning_leaf],
         at: [4, 5]}
      - {id: veteran, name: Veteran, use: bodyguard, at: [4, 5]}
      - {id: blade, name: Blade, use: duelist, attacks: [great_sword], at: [4, 5]}
      - {id: scout, name: Scout, use: archer, at: [3, 5]}
  - name: cult
    fighters:
      - id: demon
        name: Demon
        at: [5, 5]
        join_battle: 9
        movement: 8
        strength: 6
        grapple_control: 10
        parry: 5
        evasion: 3
        soak: 9
        hardness: 4
        health: [0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 4]
        mote_pool: 30
        dice_cap: 2
        willpower_points: 3
        attacks:
          - {name: talons, pool: 11, decisive_pool: 10, damage: 15, overwhelming: 2, tags: [natural, grappling]}
        charms:
          - {name: Red Frenzy, type: simple, duration: scene, cost: {motes: 6}, effects: {attack_dice: 2,
             raw_damage: 2}}
          - answering_edge
      - {id: cultist, name: Cultist, use: militia, count: 3, at: [5, 5]}
