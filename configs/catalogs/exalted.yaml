format: 1
ruleset: exalted

# A weapon's numbers follow from its weight and the wielder's sheet.
weapons:
  knife: {weight: light, tags: [piercing]}
  club: {weight: light, tags: [bashing, smashing]}
  short_sword: {name: short sword, weight: light, tags: [balanced]}
  whip: {weight: light, tags: [bashing, disarming, flexible, grappling]}
  sword: {weight: medium, tags: [balanced]}
  axe: {weight: medium, tags: [chopping]}
  mace: {weight: medium, tags: [bashing, smashing]}
  spear: {weight: medium, tags: [piercing, reaching]}
  shield: {weight: medium, tags: [bashing, shield]}
  hook_swords: {name: hook swords, weight: medium, tags: [disarming, paired]}
  chair: {weight: medium, tags: [bashing, improvised]}
  great_axe: {name: great axe, weight: heavy, tags: [chopping, two-handed]}
  great_sword: {name: great sword, weight: heavy, tags: [balanced, reaching, two-handed]}
  sledge: {weight: heavy, tags: [bashing, smashing, two-handed]}
  pike: {weight: heavy, tags: [piercing, reaching, two-handed]}
  lance: {weight: heavy, tags: [piercing, reaching]}
  jade_blade: {name: jade blade, weight: medium, artifact: true, tags: [balanced]}
  jade_maul: {name: jade maul, weight: heavy, artifact: true, tags: [bashing, smashing, two-handed]}
  throwing_knives: {name: throwing knives, weight: light, range: short, tags: [thrown]}
  sling: {weight: light, range: long, tags: [bashing, thrown]}
  javelin: {weight: medium, range: medium, tags: [thrown]}
  bow: {weight: light, range: long, tags: [archery]}
  longbow: {weight: medium, range: long, tags: [archery]}
  crossbow: {weight: medium, range: long, tags: [crossbow, piercing, powerful, slow]}
  fire_lance: {name: fire lance, weight: heavy, range: short, tags: [flame, slow]}
  jade_bow: {name: jade bow, weight: medium, artifact: true, range: extreme, tags: [archery]}

armor:
  leathers: {weight: light}
  mail: {weight: medium}
  plate: {weight: heavy}
  jade_silks: {weight: light, artifact: true}
  jade_mail: {weight: medium, artifact: true}
  jade_plate: {weight: heavy, artifact: true}

charms:
  sure_stroke:
    name: Sure Stroke
    type: supplemental
    cost: {motes: 3}
    effects: {attack_successes: 1, double_nines: true}
  mountain_splitter:
    name: Mountain Splitter
    type: simple
    cost: {motes: 5}
    effects: {attack_dice: 2, raw_damage: 5, decisive_damage: 2}
  seam_finder:
    name: Seam Finder
    type: supplemental
    cost: {motes: 3}
    effects: {ignore_soak: 4}
  last_word:
    name: Last Word
    type: supplemental
    cost: {motes: 4, willpower: 1}
    effects: {decisive_damage: 4}
  needle_eye:
    name: Needle Eye
    type: supplemental
    cost: {motes: 3}
    effects: {waive_aim: true}
  turning_leaf:
    name: Turning Leaf
    type: reflexive
    cost: {motes: 1, initiative: 1}
    effects: {defense: 1}
  bronze_skin:
    name: Bronze Skin
    type: reflexive
    cost: {motes: 3}
    effects: {soak: 4, hardness: 6}
  still_center:
    name: Still Center
    type: reflexive
    duration: turn
    cost: {motes: 3}
    effects: {ignore_onslaught: true}
  answering_edge:
    name: Answering Edge
    type: reflexive
    cost: {motes: 8}
    effects: {counterattack: true}
  second_wind:
    name: Second Wind
    type: simple
    cost: {motes: 8, willpower: 1}
    effects: {heal: 3}
  gathering_storm:
    name: Gathering Storm
    type: reflexive
    cost: {motes: 7}
    effects: {gain_initiative: 2}
  war_stance:
    name: War Stance
    type: simple
    duration: scene
    cost: {motes: 8, willpower: 1}
    effects: {defense: 1, soak: 3, raw_damage: 2}
  mounting_pressure:
    name: Mounting Pressure
    type: supplemental
    when: withering
    steps: {cost: {motes: 1}, up_to: strength + 1}
    effects: {raw_damage: steps}
  patient_edge:
    name: Patient Edge
    type: supplemental
    cost: {motes: 4}
    effects: {reroll: [1, 2], waive_attack: [cover, wounds]}
  heavy_hand:
    name: Heavy Hand
    type: supplemental
    cost: {motes: 3}
    effects: {damage_double: 9, post_soak_damage: onslaught}
  hungry_edge:
    name: Hungry Edge
    type: supplemental
    cost: {motes: 3, initiative: 1}
    when: [decisive, higher_initiative]
    effects: {decisive_damage: threshold up to essence + 3}
  threefold_cut:
    name: Threefold Cut
    type: simple
    cost: {motes: 6, willpower: 1}
    effects: {split: 3, decisive_damage: 1}
  reaping_circle:
    name: Reaping Circle
    type: simple
    cost: {motes: 7}
    when: [withering, close]
    once: round
    effects: {whole_zone: true}
  glass_rain:
    name: Glass Rain
    type: simple
    cost: {motes: 12, willpower: 1}
    when: decisive
    once: scene
    effects: {whole_zone: true, range: medium, waive_aim: true, uncapped_dice: 3, decisive_damage: essence + 3}
  second_thought:
    name: Second Thought
    type: reflexive
    upon: crash
    cost: {motes: 5}
    effects: {extra_attack: true}
  toppling_blow:
    name: Toppling Blow
    type: supplemental
    cost: {motes: 4}
    effects: {upon: damage, at_least: target_stamina, knock_prone: true}
  lingering_wound:
    name: Lingering Wound
    type: supplemental
    cost: {motes: 4}
    when: decisive
    effects: {upon: damage, scene_penalty: 2}
  adder_kiss:
    name: Adder Kiss
    type: supplemental
    cost: {motes: 4}
    effects: {upon: hit, poison: {damage: 2, duration: 6, penalty: 1, in_crash: bashing}}
  blood_price:
    name: Blood Price
    type: supplemental
    cost: {motes: 2, health: 1}
    effects: {reroll_failures: true, damage_successes: 1}
  ebbing_tide:
    name: Ebbing Tide
    type: reflexive
    upon: being_missed
    cost: {motes: 3}
    once: round
    effects: {steal_initiative: 1}
  last_instant:
    name: Last Instant
    type: reflexive
    upon: being_hit
    steps: {cost: {initiative: 1, motes: 2}, up_to: 3}
    effects: {miss: steps}
  dulled_point:
    name: Dulled Point
    type: reflexive
    upon: being_hit
    steps: {cost: {motes: 2}, up_to: stamina + 1}
    effects: {less_damage_dice: steps}
  unbroken:
    name: Unbroken
    type: reflexive
    upon: being_hit
    cost: {motes: 8, willpower: 1}
    when: decisive
    once: scene
    effects: {less_damage: stamina}
  empty_sleeve:
    name: Empty Sleeve
    type: reflexive
    cost: {motes: 2}
    when: evasion
    effects:
      - {defense: 1}
      - {upon: being_missed, gain_initiative: 1}
  sure_footing:
    name: Sure Footing
    type: reflexive
    cost: {motes: 2}
    effects: {waive_defense: [wounds, prone, grapple]}
  red_fury:
    name: Red Fury
    type: simple
    duration: scene
    cost: {motes: 6}
    effects: {uncapped_dice: 2, raw_damage: 3, waive_attack: wounds, uncapped_defense: -1}
  old_scars:
    name: Old Scars
    type: permanent
    effects: {soak: essence, resistance: 2}

fighters:
  militia:
    join_battle: 4
    movement: 4
    parry: 3
    evasion: 2
    soak: 5
    armor_soak: 3
    attacks:
      - {name: spear, pool: 7, decisive_pool: 5, damage: 11, tags: [piercing, reaching]}
  bandit:
    join_battle: 6
    movement: 5
    stealth: 6
    parry: 4
    evasion: 3
    soak: 6
    armor_soak: 3
    attacks:
      - {name: axe, pool: 9, decisive_pool: 7, damage: 12, tags: [chopping]}
  soldier:
    join_battle: 5
    movement: 4
    senses: 5
    parry: 4
    evasion: 2
    soak: 8
    armor_soak: 5
    willpower: 4
    attacks:
      - {name: sword, pool: 9, decisive_pool: 7, damage: 12, overwhelming: 2}
  wolf:
    join_battle: 6
    movement: 8
    senses: 7
    stealth: 6
    grapple_control: 6
    evasion: 3
    soak: 4
    attacks:
      - {name: bite, pool: 9, decisive_pool: 6, damage: 10, tags: [natural, grappling]}
  viper:
    join_battle: 7
    movement: 4
    stealth: 8
    evasion: 3
    soak: 2
    health: [0, 1, 2]
    never: [disarm, distract, grapple]
    attacks:
      - {name: bite, pool: 9, decisive_pool: 7, damage: 6, tags: [natural],
         poison: {damage: 2, duration: 5, penalty: 2, in_crash: lethal}}
  war_beast:
    legendary_size: true
    join_battle: 8
    movement: 7
    senses: 7
    strength: 9
    stamina: 7
    resistance: 10
    grapple_control: 12
    parry: 4
    evasion: 1
    soak: 13
    health: [0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 4, 4]
    never: [disarm, distract, defend_other]
    attacks:
      - {name: bite, pool: 12, decisive_pool: 10, damage: 18, overwhelming: 3, tags: [natural, grappling],
         poison: {damage: 2, duration: 6, penalty: 2, in_crash: lethal}}
  archer:
    sheet: {strength: 3, dexterity: 4, perception: 3, wits: 3, archery: 3, melee: 2, athletics: 2, awareness: 3,
            dodge: 3, stealth: 2}
    armor: leathers
    attacks: [longbow, short_sword]
  duelist:
    sheet: {strength: 3, dexterity: 4, stamina: 3, wits: 3, melee: 4, brawl: 2, athletics: 3, awareness: 3, dodge: 3}
    armor: leathers
    attacks: [sword]
  brute:
    sheet: {strength: 5, dexterity: 3, stamina: 4, melee: 4, brawl: 3, athletics: 2, awareness: 2, dodge: 2}
    armor: mail
    health: [0, 1, 1, 1, 2, 2, 4]
    attacks: [sledge]
  bodyguard:
    sheet: {strength: 3, dexterity: 4, stamina: 4, perception: 3, wits: 3, melee: 4, brawl: 3, athletics: 2,
            awareness: 3, dodge: 1}
    armor: mail
    attacks: [sword, shield]
  wrestler:
    sheet: {strength: 5, dexterity: 4, stamina: 4, wits: 3, brawl: 5, athletics: 3, awareness: 2, dodge: 2}
    health: [0, 1, 1, 1, 2, 2, 4]
  lancer:
    sheet: {strength: 3, dexterity: 4, stamina: 3, wits: 3, melee: 4, brawl: 2, athletics: 2, awareness: 2, dodge: 2}
    armor: mail
    mount_speed: 4
    attacks: [lance]
  assassin:
    sheet: {strength: 2, dexterity: 5, perception: 3, wits: 4, melee: 3, thrown: 3, athletics: 3, awareness: 3,
            dodge: 3, stealth: 4, quick_draw: {melee: 4, thrown: 4}}
    attacks: [knife, throwing_knives]
  scholar:
    sheet: {perception: 3, wits: 3, melee: 1, awareness: 2, athletics: 1, dodge: 1}
    attacks: [knife]
  adept:
    sheet: {strength: 3, dexterity: 4, stamina: 3, wits: 3, melee: 4, brawl: 2, athletics: 3, awareness: 3, dodge: 3}
    armor: jade_silks
    attacks: [spear]
    mote_pool: 30
    dice_cap: 4
    defense_cap: 2
    willpower_points: 3
    charms: [sure_stroke, seam_finder, bronze_skin]
  solar:
    sheet: {strength: 3, dexterity: 5, stamina: 3, perception: 3, wits: 3, melee: 5, brawl: 2, athletics: 3,
            awareness: 3, dodge: 3}
    armor: jade_mail
    attacks: [jade_blade]
    health: [0, 1, 1, 1, 2, 2, 2, 2, 4]
    solar: true
    willpower: 6
    willpower_points: 5
    charms: [sure_stroke, mountain_splitter, last_word, still_center, answering_edge, second_wind]
  levy:
    use: militia
    group: {size: 2, drill: poor}
  legion:
    use: soldier
    group: {size: 3, drill: elite}
