# The positions of choices.py, by the move that each is meant to favour.
parts:
  - &trained {talent: 6, training: 8, modifier: 1}
  - &master {talent: 10, training: 10, modifier: 1}
  # For a tag, `a` is Focused, and has one Momentum to spare before the turn's only attack.
  - &a {id: a, at: [5, 5], initiative: 10, momentum: 2, focused: true, body: 6, abilities: {weapon: *trained}}
  - &b {id: b, at: [6, 5], initiative: 5, body: 12, weapons: [axe], abilities: {weapon: *trained}}
  - &tired {<<: *b, momentum: 1, defends: false, armor_rating: 5, body: 10}
  - &hurt {id: b, at: [6, 5], initiative: 5, body: 6, weapons: [axe]}
  - &a_to_act {rules: {attacks_per_turn: 1}, turn: {fighter: a}}
  - &a_has_hit {rules: {attacks_per_turn: 1}, attack: {attacker: a, target: b}}
positions:
  tag+crush:
    about: one blow would fell an expert with a shield
    first: [{<<: *a, weapons: [maul]}]
    second: [{<<: *b, body: 7, shield: true, abilities: {weapon: *master, shield: *master}}]
    state: *a_to_act
  tag+sweep:
    about: one blow would fell an expert dodger
    first: [{<<: *a, weapons: [short_sword]}]
    second: [{<<: *b, body: 6, weapons: [maul], abilities: {weapon: *trained, maneuver: *master}}]
    state: *a_to_act
  tag+overbear:
    about: one blow would fell an expert who Parries
    first: [{<<: *a, weapons: [spear]}]
    second: [{<<: *b, body: 5, abilities: {weapon: *master}}]
    state: *a_to_act
  tag+sunder:
    about: one blow would fell an expert with a shield
    first: [{<<: *a, weapons: [axe]}]
    second: [{<<: *b, body: 6, shield: true, abilities: {weapon: *trained, shield: *master}}]
    state: *a_to_act
  tag+feint:
    about: the target's Parry rests on a d12 Talent
    first: [{<<: *a, weapons: [rapier]}]
    second: [{<<: *b, body: 5, abilities: {weapon: {talent: 12, training: 6}}}]
    state: *a_to_act
  tag+disarm:
    about: the target has 1 Momentum, and a blow that would fell you
    first: [{<<: *a, weapons: [rapier]}]
    second: [*tired]
    state: *a_to_act
  tag+bind+actions:
    about: the same, and you have no Move left
    first: [{<<: *a, weapons: [net], strength: 2}]
    second: [*tired]
    state: {rules: {attacks_per_turn: 1}, turn: {fighter: a, moves: 2}}
  tag+bind+reactions:
    about: an expert cannot Parry your net, and your ally strikes next
    first:
      - {<<: *a, weapons: [net], flourished: true, abilities: {weapon: *master}}
      - {id: c, at: [6, 6], initiative: 8, body: 6, weapons: [maul], abilities: {weapon: *master}}
    second:
      - <<: *b
        initiative: 20
        body: 10
        abilities: {weapon: *master}
    state: *a_to_act
  tag+distract:
    about: the target is one Momentum short of a fireball
    first: [{<<: *a, at: [0, 5], weapons: [bow]}]
    second:
      - {<<: *tired, weapons: [], spells: [fireball], spirit: 3, casting: 1, progress: 2, abilities: {casting: *master}}
    state: *a_to_act
  tag+entangle:
    about: the target has just the Momentum to close and strike
    first: [{<<: *a, at: [2, 5], weapons: [bolas], strength: 2}]
    second: [{<<: *tired, momentum: 2}]
    state: *a_to_act
  tag+pierce:
    about: one blow would fell an expert in armor
    first: [{<<: *a, weapons: [spear]}]
    second: [{<<: *b, body: 5, defends: false, armor: medium, abilities: {weapon: *trained, armor: *master}}]
    state: *a_to_act
  tag+poison:
    about: a dagger would leave the target 2 Body
    first: [{<<: *a, poisoner: true, weapons: [{use: dagger, coated: true}]}]
    second: [{<<: *b, body: 6, defends: false}]
    state: *a_to_act
  tag+shove:
    about: the target has 1 Momentum, too little to close again and strike
    first: [{<<: *a, weapons: [maul]}]
    second: [{<<: *tired, abilities: {weapon: *master}}]
    state: *a_to_act
  tag+stun:
    about: your fists do little, the target has 2 Momentum, and your ally strikes after them
    first:
      - {<<: *a, weapons: []}
      - {id: c, at: [6, 6], initiative: 1, body: 6, weapons: [maul], abilities: {weapon: *trained}}
    second: [{<<: *tired, momentum: 2, body: 14, size: large, abilities: {weapon: *master}}]
    state: *a_to_act
  tag+throw:
    about: the target is smaller, and has 1 Momentum
    first: [{<<: *a, weapons: [maul], armor_rating: 5}]
    second: [{<<: *tired, size: small}]
    state: *a_to_act
  assist:
    about: your ally Blocks a blow that would fell them, and your turn is past
    first: [{<<: *a, weapons: [axe], body: 16, momentum: 0, focused: false}]
    second:
      - {<<: *hurt, shield: true, abilities: {weapon: *trained, shield: *trained}}
      - {id: d, at: [7, 5], initiative: 20, body: 6, momentum: 1, weapons: [dagger], abilities: {shield: *master}}
    state: {rules: {attacks_per_turn: 1}, attack: {attacker: a, target: b, stage: assist, defence: block}}
  block:
    about: a blow would fell you, and your shield is your best Ability
    first: [{<<: *a, weapons: [axe]}]
    second: [{<<: *hurt, shield: true, abilities: {weapon: *trained, maneuver: *trained, shield: *master}}]
    state: *a_has_hit
  dodge:
    about: a blow would fell you, and maneuver is your best Ability
    first: [{<<: *a, weapons: [axe]}]
    second: [{<<: *hurt, shield: true, abilities: {weapon: *trained, maneuver: {talent: 12, training: 12}, shield: *trained}}]
    state: *a_has_hit
  parry:
    about: a blow would fell you, and weapon is your best Ability
    first: [{<<: *a, weapons: [axe]}]
    second: [{<<: *hurt, shield: true, abilities: {weapon: *master, maneuver: *trained, shield: *trained}}]
    state: *a_has_hit
  interfere:
    about: a Focused attack would fell you, and you have Momentum to spare
    first: [{<<: *a, weapons: [axe]}]
    second: [{<<: *hurt, armor_rating: 6, abilities: {weapon: *trained, maneuver: *trained}}]
    state: {rules: {attacks_per_turn: 1}, attack: {attacker: a, target: b, stage: interfere}}
  mitigate:
    about: a blow would fell you
    first: [{<<: *a, weapons: [axe]}]
    second: [{<<: *hurt, armor: medium, abilities: {weapon: *trained, armor: *trained}}]
    state: {rules: {attacks_per_turn: 1}, attack: {attacker: a, target: b, stage: mitigate}}
