# The positions of choices.py, by the move that each is meant to favour.
parts:
  - &sword {name: sword, pool: 10, decisive_pool: 8, damage: 12}
  - &knife {name: knife, pool: 4, decisive_pool: 3, damage: 8}
  - &bow {name: bow, pool: 10, decisive_pool: 8, damage: 12, tags: [archery]}
  - &fists {name: unarmed, pool: 7, decisive_pool: 4, damage: 9}
  - &claws {name: claws, pool: 14, decisive_pool: 12, damage: 16, tags: [natural]}
  - &usual {at: [5, 5], join_battle: 6, movement: 5, parry: 4, evasion: 3, soak: 6, attacks: [*sword]}
  - &a {<<: *usual, id: a, initiative: 10}
  - &b {<<: *usual, id: b, initiative: 8}
  - &c {<<: *usual, id: c, initiative: 5}
  # A fighter with three health levels, and no wound penalties.
  - &frail {health: [0, 0]}
  - &armored {soak: 18, hardness: 20}
  - &a_to_act {turn: {fighter: a}}
  - &a_holds_b {turn: {fighter: a, grapple_owed: true}}
  # One more roll will most likely finish it.
  - &our_task {side: 0, at: [5, 5], pool: 10, needed: 10, progress: 8}
positions:
  decisive:b:
    about: you have 14 Initiative, and the target is frail and has 13
    first: [{<<: [*frail, *a], initiative: 14, attacks: [{<<: *sword, decisive_pool: 10}]}]
    second: [{<<: [*frail, *b], initiative: 13, parry: 2, evasion: 2, soak: 12, attacks: [*claws]}]
    state: *a_to_act
  withering:b:
    about: the target has 4 Initiative and little soak, and is unhurt
    first: [{<<: *a, initiative: 5, parry: 4, evasion: 2, soak: 6}]
    second: [{<<: *b, initiative: 4, parry: 2, evasion: 2, soak: 3, attacks: [*claws]}]
    state: *a_to_act
  withering+chopping:b:
    about: soak leaves your axe few dice, and the target has little Initiative
    first:
      - <<: [*frail, *a]
        initiative: 5
        parry: 0
        evasion: 0
        soak: 16
        attacks: [{<<: *sword, name: axe, pool: 8, damage: 10, tags: [chopping]}]
    second: [{<<: [*frail, *b], initiative: 4, parry: 0, evasion: 0, soak: 11, hardness: 12, attacks: [*claws]}]
    state: *a_to_act
  decisive+chopping:b:
    about: you have 11 Initiative, and the frail target has Hardness 12
    first: [{<<: [*frail, *a], initiative: 11, attacks: [{<<: *sword, name: axe, tags: [chopping]}]}]
    second: [{<<: [*frail, *b], initiative: 10, parry: 2, evasion: 2, soak: 16, hardness: 12}]
    state: *a_to_act
  withering+piercing:b:
    about: the target is in plate, and has little Initiative
    first:
      - <<: [*frail, *a]
        initiative: 5
        parry: 1
        evasion: 1
        soak: 16
        attacks: [{<<: *sword, name: spear, pool: 8, damage: 10, tags: [piercing]}]
    second:
      - {<<: [*frail, *b], initiative: 3, parry: 1, evasion: 1, soak: 12, armor_soak: 9, hardness: 10, attacks: [*claws]}
    state: *a_to_act
  withering+smashing:b:
    about: the target is clumsy, with a small pool and a great deal of Initiative
    first: [{<<: [*frail, *a], initiative: 16, attacks: [{<<: *sword, name: mace, tags: [smashing]}]}]
    second:
      - {<<: *b, initiative: 15, parry: 2, evasion: 1, dodge: 1, soak: 14, attacks: [{<<: *sword, pool: 7, decisive_pool: 7}]}
    state: *a_to_act
  knock+back:
    about: you have Smashed an enemy who is about to finish a task, on difficult ground
    first: [{<<: *a, attacks: [{<<: *sword, name: mace, tags: [smashing]}]}]
    second: [{<<: [*frail, *b], initiative: 2}]
    state:
      field: {zones: [{at: [5, 5], difficult: true}]}
      tasks: [{<<: *our_task, side: 1}]
      turn: {fighter: a, actions_used: 1}
      attack: {attacker: a, target: b, option: smashing, smashed: b}
      stage: knock
  disarm:b:
    about: the target is deadly with a sword and feeble without, and Hardness stops your blow
    first: [{<<: *a, initiative: 11, attacks: [{<<: *sword, name: hooks, decisive_pool: 10, tags: [disarming]}]}]
    second: [{<<: *b, parry: 3, evasion: 1, soak: 12, hardness: 12, attacks: [{<<: *sword, pool: 14, decisive_pool: 12}]}]
    state: *a_to_act
  unhorse:b:
    about: a fall would finish a rider whose Hardness stops your blow
    first: [{<<: [*frail, *a], initiative: 12, attacks: [{<<: *sword, name: bill, decisive_pool: 10, tags: [reaching]}]}]
    second: [{<<: [*frail, *b], initiative: 11, damage: 2, mount_speed: 4, parry: 3, soak: 16, hardness: 15}]
    state: *a_to_act
  distract+3:b:
    about: your ally strikes next, and is 4 Initiative short of the target's Hardness
    first:
      - {<<: [*frail, *a], initiative: 11, attacks: [{<<: *knife, pool: 8, decisive_pool: 8, damage: 5}]}
      - {<<: [*frail, *c], initiative: 10, attacks: [{<<: *sword, decisive_pool: 10}]}
    second:
      - <<: [*frail, *b]
        initiative: 9
        parry: 2
        evasion: 2
        soak: 18
        hardness: 14
        attacks: [*claws]
    state: *a_to_act
  grapple:b:
    about: you wrestle far better than you punch, against a sword
    first: [{<<: *a, initiative: 12, grapple: 12, grapple_control: 12, strength: 5, attacks: [{<<: *fists, pool: 5}]}]
    second: [{<<: *b, initiative: 11}]
    state: *a_to_act
  savage+withering:
    about: you have 2 Initiative, and 3 rounds of control
    first: [{<<: *a, initiative: 2, holding: b, control: 3, strength: 1, attacks: [{<<: *fists, pool: 10}]}]
    second: [{<<: *b, initiative: 3, acted: true, soak: 4, hardness: 5, dodge: 10, attacks: [{<<: *sword, tags: [two-handed]}]}]
    state: *a_holds_b
  throw+decisive:
    about: only the dice of a throw would pass the frail victim's Hardness
    first: [{<<: [*frail, *a], initiative: 8, holding: b, control: 6, strength: 5, attacks: [*fists]}]
    second: [{<<: [*frail, *b], initiative: 7, soak: 16, hardness: 12, attacks: [{<<: *sword, pool: 13, decisive_pool: 11}]}]
    state: *a_holds_b
  restrain:
    about: your victim would fell your ally, who strikes first in the next round
    first:
      - {<<: [*armored, *a], initiative: 14, holding: b, control: 2, attacks: [*fists]}
      - {<<: [*frail, *c], initiative: 18, acted: true, parry: 1, evasion: 1}
    second: [{<<: [*frail, *armored, *b], initiative: 13, hardness: 17, attacks: [*claws]}]
    state: *a_holds_b
  clash+decisive:
    about: a blow on your tick would fell you, and your attack is far better than your Defense
    first:
      - {<<: [*frail, *a], initiative: 12, parry: 1, evasion: 1, attacks: [{<<: *sword, pool: 8, tags: [two-handed]}]}
    second: [{<<: [*frail, *b], initiative: 12, parry: 6, soak: 14, attacks: [{<<: *sword, pool: 14, damage: 16}]}]
    state: {turn: {fighter: b, actions_used: 1, same_tick: [a]}, attack: {attacker: b, target: a, kind: decisive}}
  delay:
    about: the target's Full Defense lapses on their turn, and you are at your best in a clash
    first: [{<<: [*frail, *a], initiative: 14, parry: 1, evasion: 1, attacks: [{<<: *sword, decisive_pool: 10, tags: [two-handed]}]}]
    second: [{<<: [*frail, *b], initiative: 11, parry: 5, full_defense: true}]
    state: *a_to_act
  full_defense:
    about: you have moved up to a deadly enemy, whose own Full Defense lasts until they strike
    first: [{<<: [*frail, *a], initiative: 15, parry: 5, attacks: [{<<: *sword, decisive_pool: 10}]}]
    second: [{<<: [*frail, *b], initiative: 13, parry: 4, soak: 12, full_defense: true, attacks: [*claws]}]
    state: {turn: {fighter: a, moved: true}}
  defend_other:c:
    about: a blow would fell your ally, who strikes first in the next round
    first:
      - {<<: [*armored, *a], initiative: 14, parry: 5, attacks: [*knife]}
      - {<<: [*frail, *c], initiative: 18, acted: true, parry: 2, evasion: 1}
    second: [{<<: [*frail, *armored, *b], initiative: 13, parry: 3, evasion: 2, hardness: 16, attacks: [*claws]}]
    state: *a_to_act
  aim:b:
    about: another archer is at long range, and whoever shoots first will most likely win
    first: [{<<: [*frail, *a], at: [0, 0], initiative: 14, attacks: [*bow]}]
    second: [{<<: [*frail, *b], at: [3, 0], initiative: 13, evasion: 1, attacks: [*bow]}]
    state: {<<: *a_to_act, field: {size: [4, 1]}}
  take_cover:
    about: an archer with 15 Initiative has Aimed at you, and there is heavy cover here
    first: [{<<: [*frail, *a], at: [0, 0], initiative: 16, dodge: 8, evasion: 3, attacks: [*bow]}]
    second: [{<<: [*frail, *b], at: [3, 0], initiative: 15, aiming_at: a, aims: 1, attacks: [*bow]}]
    state: {<<: *a_to_act, field: {size: [4, 1], zones: [{at: [0, 0], cover: heavy}]}}
  hide:
    about: the same, but you are in light cover already, and stealthy
    first: [{<<: [*frail, *a], at: [0, 5], initiative: 16, cover: light, stealth: 12, attacks: [*bow]}]
    second: [{<<: [*frail, *b], at: [3, 5], initiative: 15, aiming_at: a, aims: 1, attacks: [*bow]}]
    state: {<<: *a_to_act, field: {zones: [{at: [0, 5], cover: light}]}}
  rush:b:
    about: you have moved to short range of a slower archer, who will back away
    first: [{<<: [*frail, *a], at: [2, 5], initiative: 14, movement: 9, parry: 4}]
    second: [{<<: [*frail, *b], at: [3, 5], initiative: 4, movement: 3, evasion: 1, attacks: [*bow]}]
    state: {turn: {fighter: a, moved: true}}
  disengage:
    about: a slow brute is upon you, and your task is a band away
    first: [{<<: [*frail, *a], at: [1, 0], initiative: 14, dodge: 10, attacks: [*knife]}]
    second: [{<<: *b, at: [1, 0], initiative: 13, movement: 2, attacks: [{<<: *sword, pool: 13, decisive_pool: 12}]}]
    state: {<<: *a_to_act, field: {size: [3, 1]}, tasks: [{<<: *our_task, at: [0, 0]}]}
  flurry:
    about: your sword is sheathed, and whoever strikes first will most likely win
    first: [{<<: [*frail, *a], initiative: 14, attacks: [{<<: *sword, pool: 13, decisive_pool: 12, place: stowed}]}]
    second: [{<<: [*frail, *b], initiative: 13, parry: 2, evasion: 2, attacks: [{<<: *sword, decisive_pool: 11}]}]
    state: *a_to_act
  excellency+full:
    about: your decisive attack would fell a target who is hard to hit
    first: [{<<: [*frail, *a], initiative: 14, mote_pool: 20, motes: 8, dice_cap: 8}]
    second: [{<<: [*frail, *b], initiative: 13, parry: 6, attacks: [{<<: *sword, decisive_pool: 11}]}]
    state: {turn: {fighter: a, actions_used: 1}, attack: {attacker: a, target: b, kind: decisive}, stage: boost}
  charm+bronze_skin:
    about: a blow of 9 dice would fell you, and the Charm takes your Hardness to 10
    first: [{<<: [*frail, *a], initiative: 6, parry: 2, evasion: 2, hardness: 4, mote_pool: 10, motes: 3, charms: [bronze_skin]}]
    second: [{<<: *b, initiative: 9}]
    state: {turn: {fighter: b, actions_used: 1}, attack: {attacker: b, target: a, kind: decisive}}
