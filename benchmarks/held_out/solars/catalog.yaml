format: 1
ruleset: exalted
charms:
  falling_star:
    type: supplemental
    cost: {motes: 2}
    when: [melee, withering]
    effects: {reroll: [1], raw_damage: essence + 1}
  one_breath:
    type: supplemental
    cost: {motes: 5, willpower: 1}
    when: decisive
    effects: {double: 8, ignore_hardness: 4, decisive_damage: threshold up to 4}
  twin_moons: {type: simple, cost: {motes: 4, willpower: 1}, when: melee, effects: {split: 2, attack_dice: 2}}
  closed_gate: {type: reflexive, cost: {motes: 3}, when: parry, effects: {waive_defense: [onslaught, wounds, actions]}}
  river_stone:
    type: reflexive
    upon: being_hit
    when: withering
    steps: {cost: {motes: 1}, up_to: stamina + 2}
    effects: {soak: steps}
  smoke_step: {type: reflexive, upon: being_hit, cost: {motes: 4, initiative: 2}, once: round, effects: {miss: 2}}
  rattling_fist:
    type: supplemental
    cost: {motes: 3}
    when: brawl
    effects: [{keep_onslaught: true}, {upon: damage, at_least: 4, defense_penalty: 1}]
  rising_tide: {type: reflexive, upon: overtaking, cost: {motes: 4}, effects: {extra_attack: true}}
  thorn_in_the_heel:
    type: supplemental
    cost: {motes: 3}
    when: [archery, thrown]
    effects: [{ignore_cover: 2, attack_successes: 1}, {upon: hit, turn_penalty: 2}]
  long_noon:
    type: simple
    duration: scene
    cost: {motes: 9, willpower: 1}
    effects: {uncapped_dice: 2, least_hardness: 5, overwhelming: 2}
  taken_breath: {type: reflexive, upon: damage, cost: {motes: 3}, once: round, effects: {steal_initiative: 2}}
  oak_heart: {type: permanent, effects: {soak: 2, hardness: 2}}
fighters:
  chosen: {solar: true, essence: 2, willpower: 6, willpower_points: 4, health: [0, 1, 1, 2, 2, 2, 4]}
  fencer:
    use: chosen
    sheet: {strength: 3, dexterity: 5, stamina: 3, wits: 4, melee: 5, athletics: 3, awareness: 3, dodge: 2}
    armor: jade_silks
    attacks: [jade_blade]
    charms: [falling_star, one_breath, twin_moons, closed_gate, rising_tide, answering_edge, sure_stroke]
  knight:
    use: chosen
    sheet: {strength: 5, dexterity: 3, stamina: 4, wits: 2, melee: 5, athletics: 2, awareness: 2, resistance: 4}
    armor: jade_plate
    attacks: [jade_maul]
    charms: [falling_star, long_noon, river_stone, oak_heart, mountain_splitter, toppling_blow, reaping_circle]
  boxer:
    use: chosen
    sheet: {strength: 5, dexterity: 5, stamina: 5, wits: 3, brawl: 5, athletics: 4, awareness: 2, dodge: 3, resistance: 3}
    armor: jade_silks
    health: [0, 1, 1, 1, 2, 2, 2, 2, 2, 4]
    charms: [rattling_fist, taken_breath, river_stone, rising_tide, oak_heart, heavy_hand, seam_finder, unbroken]
  bowman:
    use: chosen
    sheet: {strength: 3, dexterity: 5, stamina: 2, perception: 4, wits: 4, archery: 5, athletics: 3, awareness: 4, dodge: 5}
    armor: leathers
    attacks: [jade_bow]
    charms: [thorn_in_the_heel, one_breath, smoke_step, needle_eye, mounting_pressure, empty_sleeve]
  knife_thrower:
    use: chosen
    sheet: {strength: 3, dexterity: 5, stamina: 3, wits: 5, thrown: 5, athletics: 4, awareness: 4, dodge: 5, stealth: 4}
    armor: jade_silks
    attacks: [throwing_knives]
    charms: [thorn_in_the_heel, taken_breath, smoke_step, one_breath, adder_kiss, seam_finder, ebbing_tide]
  spearman:
    use: chosen
    essence: 3
    sheet: {strength: 4, dexterity: 4, stamina: 3, wits: 3, melee: 5, athletics: 3, awareness: 3, dodge: 2, resistance: 2}
    armor: jade_mail
    attacks: [spear, shield]
    charms: [falling_star, twin_moons, closed_gate, long_noon, taken_breath, hungry_edge, last_instant, dulled_point]
