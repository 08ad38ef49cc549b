format: 1
ruleset: momentum

weapons:
  net: {strike: 3, properties: [binding, entangling, thrown], range: 3}
  lasso: {strike: 3, properties: [binding, entangling, thrown], range: 3}
  bolas: {strike: 3, properties: [entangling, thrown], range: 4}
  whip: {strike: 4, properties: [one-handed, reach, binding, entangling]}
  mancatcher: {strike: 4, properties: [reach, binding]}
  dagger: {strike: 4, properties: [one-handed, light, piercing]}
  rapier: {strike: 5, properties: [one-handed, light, piercing]}
  bow: {strike: 5, properties: [piercing], range: 12}
  spear: {strike: 5, properties: [reach, piercing]}
  short_sword: {name: short sword, strike: 6, properties: [one-handed, edged]}
  axe: {strike: 6, properties: [one-handed, edged, axe]}
  maul: {strike: 7, properties: [heavy]}

spells:
  spark: {cost: 1, spirit: 1, range: 6, damage: 3}
  frost_lance: {name: frost lance, cost: 2, spirit: 2, range: 8, damage: 7}
  fireball: {cost: 3, spirit: 3, range: 8, radius: 1, damage: 7}
  mend: {cost: 1, spirit: 2, range: 4, healing: 5}
  healing_circle: {name: healing circle, cost: 2, spirit: 3, range: 4, radius: 1, healing: 6}
  grasping_roots: {name: grasping roots, cost: 1, spirit: 1, range: 8, radius: 1, condition: entangled}
  tremor: {cost: 2, spirit: 2, range: 6, radius: 1, damage: 3, condition: prone}
  hold: {cost: 1, spirit: 2, range: 6, condition: actions_bound}
  venom_cloud: {name: venom cloud, cost: 2, spirit: 2, range: 6, radius: 1, condition: poisoned}
  stone_skin: {name: stone skin, cost: 1, spirit: 2, range: 4, ward: {soak: 3, rounds: 2}}
  shield_circle: {name: shield circle, cost: 2, spirit: 3, range: 3, radius: 1, ward: {armor_rating: 2, rounds: 2}}
  clear_mind: {name: clear mind, cost: 1, spirit: 1, range: 6, healing: 2, focus: true}
  gale: {cost: 2, spirit: 2, range: 6, radius: 1, damage: 3, push: 3}
  blink: {cost: 1, spirit: 1, range: 8, move: {way: away, squares: 9}}
  leech: {cost: 2, spirit: 2, range: 4, damage: 5, healing: 4}
  thunder_step: {name: thunder step, cost: 2, spirit: 2, range: 9, damage: 6, move: {way: toward, squares: 9}}
  mire: {cost: 2, spirit: 2, range: 6, conditions: [prone, entangled]}

fighters:
  # Player characters: 3 Momentum a round. They defend themselves, and never retreat.
  swordsman:
    body: 16
    strength: 1
    armor: medium
    shield: true
    weapons: [short_sword]
    abilities:
      weapon: &trained {talent: 6, training: 8, modifier: 1}
      shield: &skilled {talent: 8, training: 8, modifier: 1}
      armor: *trained
      maneuver: *trained
  breaker:
    body: 16
    strength: 2
    armor: medium
    weapons: [maul]
    abilities: {weapon: *trained, armor: *trained, maneuver: &plain {talent: 6, training: 6, modifier: 0}}
  fencer:
    body: 14
    strength: 1
    armor: light
    potions: 1
    weapons: [rapier, dagger]
    abilities: {weapon: *skilled, armor: *plain, maneuver: *skilled}
  ranger:
    body: 13
    strength: 1
    armor: light
    weapons: [bow, short_sword]
    abilities: {weapon: *skilled, armor: *plain, maneuver: *trained}
  mage:
    body: 12
    abjuration: 5
    spirit: 9
    weapons: [dagger]
    spells: [spark, frost_lance, fireball, mend]
    abilities: {weapon: *plain, maneuver: *plain, casting: *skilled}
  net_fighter:
    body: 16
    strength: 1
    armor: light
    weapons: [net, spear]
    abilities: {weapon: *skilled, armor: *plain, maneuver: *skilled}
  brawler:
    body: 16
    strength: 3
    armor: light
    abilities: {weapon: *skilled, armor: *plain, maneuver: *trained, resisting: *trained}

  # Foes, by tier.
  goblin:
    tier: minion
    size: small
    armor: light
    weapons: [dagger]
    abilities: {weapon: *plain, maneuver: *trained}
  sniper:
    tier: glass_cannon
    strength: 2
    weapons: [bow]
    abilities: {weapon: *skilled, maneuver: *plain}
  bandit:
    tier: thug
    body: 12
    armor: light
    weapons: [axe]
    abilities: {weapon: *plain, armor: *plain, maneuver: *plain}
  pikeman:
    tier: thug
    body: 12
    armor: light
    weapons: [spear]
    abilities: {weapon: *trained, armor: *plain, maneuver: *plain}
  slaver:
    tier: thug
    body: 12
    strength: 1
    armor: light
    weapons: [whip]
    abilities: {weapon: *trained, armor: *plain, maneuver: *trained}
  ogre:
    tier: bruiser
    size: large
    body: 22
    strength: 2
    soak: 1
    weapons: [maul]
    abilities: {weapon: *plain, maneuver: {talent: 4, training: 4}, resisting: *trained}
  guard:
    tier: tank
    defends: true
    body: 14
    armor: medium
    shield: true
    weapons: [short_sword]
    abilities: {weapon: *plain, shield: *skilled, armor: *trained, maneuver: *plain}
  assassin:
    tier: rival
    body: 12
    armor: light
    poisoner: true
    doses: 1
    weapons: [{use: dagger, coated: true}, rapier]
    abilities: {weapon: *skilled, armor: *plain, maneuver: *skilled}
  warlock:
    tier: rival
    body: 12
    abjuration: 5
    spirit: 8
    weapons: [dagger]
    spells: [frost_lance, fireball, grasping_roots, mend]
    abilities: {weapon: *plain, maneuver: *plain, casting: *trained}
  warlord:
    tier: nemesis
    steadfast: true
    body: 34
    strength: 2
    armor: medium
    shield: true
    abjuration: 5
    weapons: [axe, maul]
    abilities: {weapon: *skilled, shield: *skilled, armor: *trained, maneuver: *trained, resisting: *trained}
