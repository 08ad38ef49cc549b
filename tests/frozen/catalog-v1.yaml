format: 1
ruleset: exalted
weapons:
  cleaver: {weight: heavy, tags: [chopping, two-handed]}
armor:
  apron: {weight: light}
charms:
  heavy_hand:
    name: Heavy Hand
    type: supplemental
    cost: {motes: 3}
    effects: {raw_damage: 4}
fighters:
  butcher:
    sheet: {strength: 4, dexterity: 3, stamina: 3, melee: 3}
    armor: apron
    attacks: [cleaver]
    mote_pool: 10
    charms: [heavy_hand]
