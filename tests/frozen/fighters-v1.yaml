- id: teodor_quill
  name: Teodor Quill
  sheet: {strength: 3, dexterity: 5, stamina: 2, perception: 3, wits: 4, archery: 0, athletics: 3, awareness: 2,
    brawl: 0, dodge: 4, martial_arts: 3, melee: 4, stealth: 0, thrown: 2}
  armor: {name: quilted coat, weight: light}
  join_battle: 7
  movement: 7
  dodge: 8
  willpower: 5
  evasion: 4
  soak: 7
  hardness: 2
  health: [0, 1, 1, 1, 1, 3]
  attacks:
    - {name: Sabre, pool: 12, tags: [lethal, balanced], weight: medium, ability: melee}
    - {name: Iron Fan, pool: 10, decisive_pool: 6, tags: [bashing], weight: light, ability: martial_arts}
    - {name: Quills, tags: [thrown], range: medium, weight: light, ability: thrown}
  essence: 1
  solar: true
  mote_pool: 46
  motes: 43
  willpower_points: 5
- id: tax_assessor
  name: Tax Assessor
  join_battle: 5
  movement: 4
  senses: 7
  stealth: 6
  grapple: 4
  grapple_control: 3
  willpower: 4
  parry: 2
  evasion: 3
  soak: 3
  hardness: 0
  health: [0, 1, 1, 2, 2, 4]
  attacks:
    - {name: Hand Crossbow, pool: 8, damage: 11, overwhelming: 1, tags: [crossbow, slow], range: medium}
  essence: 1
  initiative: 0
  damage: 1
  onslaught: 1
- id: bailiffs
  name: Bailiffs
  join_battle: 4
  movement: 4
  senses: 1
  willpower: 3
  parry: 3
  evasion: 2
  soak: 6
  hardness: 0
  health: [0, 0, 0, 0, 0, 0]
  attacks:
    - {name: Staves, pool: 7, damage: 11, overwhelming: 1, tags: [bashing]}
  group: {size: 2, drill: elite, might: 0, perfect_morale: true}
  essence: 1
  damage: 2
- id: toll_keeper
  name: Toll Keeper
  count: 2
  join_battle: 5
  movement: 4
  parry: 4
  evasion: 2
  soak: 7
  hardness: 0
  health: [0, 1, 1, 2, 2, 4]
  attacks:
    - {name: halberd, pool: 9, damage: 13, tags: [chopping, two-handed]}
- id: 'no'
  name: 'No'
  join_battle: 6
  movement: 6
  parry: 3
  evasion: 4
  soak: 3
  hardness: 0
  health: [0, 0, 1, 1, 2, 4]
  attacks:
    - {name: cudgel, pool: 8, damage: 10, tags: [bashing]}
    - {name: darts, pool: 9, damage: 9, range: short}
  initiative: 0
- id: '1e3'
  name: '1e3'
  join_battle: 4
  movement: 3
  parry: 2
  evasion: 1
  soak: 9
  hardness: 4
  health: [0, 0, 0, 0, 2, 2]
  attacks:
    - {name: piston, pool: 7, damage: 15, tags: [natural]}
  initiative: -2
