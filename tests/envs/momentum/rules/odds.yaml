# The chance of each amount of damage to b, computed with the icepool dice library.
# `a` plays the moves. Each reaction is answered by the first legal one of `answers`, or declined.
attacker:
  id: a
  tier: rival
  body: 20
  momentum: 4
  at: [3, 3]
  initiative: 12
  armor_rating: 3
  strength: 1
  abilities:
    weapon: &dice {talent: 6, training: 8, modifier: 1}
defender:
  id: b
  tier: rival
  body: 20
  momentum: 4
  at: [4, 3]
  initiative: 5
  armor_rating: 5
  armored: true
  shield: true
  abilities: {weapon: *dice, shield: *dice, armor: *dice, maneuver: *dice}
  weapons:
    - &sword {name: sword, strike: 6, properties: [one-handed, edged]}
cases:
  - name: no defence
    weapon: *sword
    moves: ["attack:b"]
    answers: []
    damage: {0: 0.4010417, 7: 0.4322917, 9: 0.1666667}
  - name: crush, block and mitigate
    weapon: {name: maul, strike: 7, properties: [heavy]}
    moves: [tag+crush, "attack:b"]
    answers: [block, mitigate]
    damage: {0: 0.4258676, 3: 0.0697893, 5: 0.0269067, 8: 0.3445845, 10: 0.1328519}
  - name: focus and dodge
    weapon: *sword
    moves: [focus, "attack:b"]
    answers: [dodge]
    damage: {0: 0.4696045, 7: 0.2989502, 9: 0.2314453}
