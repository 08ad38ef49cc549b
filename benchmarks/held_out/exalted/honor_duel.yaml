format: 1
ruleset: exalted
description: A magistrate's champion with paired hook swords meets a mercenary in plate.
rules: {preset: corebook}
sides:
  - name: champion
    fighters:
      - id: champion
        name: Champion
        sheet: {strength: 3, dexterity: 5, stamina: 3, wits: 4, melee: 4, brawl: 2, athletics: 3,
                awareness: 3, dodge: 4, specialties: [melee]}
        armor: leathers
        willpower_points: 2
        attacks: [hook_swords]
  - name: mercenary
    fighters:
      - id: mercenary
        name: Mercenary
        join_battle: 7
        movement: 4
        parry: 5
        evasion: 1
        soak: 12
        armor_soak: 7
        willpower_points: 2
        health: [0, 1, 1, 1, 2, 2, 2, 4]
        attacks:
          - {name: poleaxe, pool: 12, decisive_pool: 10, damage: 15, tags: [chopping, reaching, two-handed]}
