# The chance of each value of some fields after the moves, computed with the icepool dice library.
# `a` plays the moves. Each reaction is answered by the first legal one of `answers`, or declined.
# A case's `attacker` and `defender` replace fields of those below. Chances under 5e-7 are left out.
attacker: {id: a, initiative: 9, parry: 4, evasion: 3, soak: 5}
defender:
  id: b
  initiative: 6
  parry: 4
  evasion: 3
  soak: 7
  armor_soak: 4
  hardness: 0
  attacks: [{name: sword, pool: 7, damage: 11}]
cases:
  - name: withering
    rules: {preset: quickref}
    weapon: {name: weapon, pool: 10, decisive_pool: 8, damage: 12, overwhelming: 1}
    moves: ["withering:b"]
    answers: []
    odds:
      a.initiative: {9: 0.4280501, 10: 0.0157076, 11: 0.0527349, 12: 0.0947825, 13: 0.1164744, 14: 0.1087717, 15: 0.0817218,
          21: 0.0513761, 22: 0.0278319, 23: 0.013314, 24: 0.0057376, 25: 0.0022631, 26: 0.0008262, 27: 0.0002813,
          28: 8.97e-05, 29: 2.69e-05, 30: 7.6e-06, 31: 2.0e-06, 32: 5.0e-07}
      b.initiative: {-11: 5.0e-07, -10: 2.0e-06, -9: 7.6e-06, -8: 2.69e-05, -7: 8.97e-05, -6: 0.0002813, -5: 0.0008262,
          -4: 0.0022631, -3: 0.0057376, -2: 0.013314, -1: 0.0278319, 0: 0.0513761, 1: 0.0817218, 2: 0.1087717,
          3: 0.1164744, 4: 0.0947825, 5: 0.0527349, 6: 0.4437577}
      b.damage: {0: 1.0}
  - name: withering, corebook
    rules: {preset: corebook}
    weapon: {name: weapon, pool: 10, decisive_pool: 8, damage: 12, overwhelming: 1}
    moves: ["withering:b"]
    answers: []
    odds:
      a.initiative: {9: 0.2504307, 10: 0.0295192, 11: 0.0872641, 12: 0.1408214, 13: 0.1567585, 14: 0.134189, 15: 0.0936631,
          21: 0.0556124, 22: 0.0289509, 23: 0.0135272, 24: 0.0057643, 25: 0.0022649, 26: 0.0008262, 27: 0.0002813,
          28: 8.97e-05, 29: 2.69e-05, 30: 7.6e-06, 31: 2.0e-06, 32: 5.0e-07}
      b.initiative: {-11: 5.0e-07, -10: 2.0e-06, -9: 7.6e-06, -8: 2.69e-05, -7: 8.97e-05, -6: 0.0002813, -5: 0.0008262,
          -4: 0.0022649, -3: 0.0057643, -2: 0.0135272, -1: 0.0289509, 0: 0.0556124, 1: 0.0936631, 2: 0.134189,
          3: 0.1567585, 4: 0.1408214, 5: 0.0872641, 6: 0.27995}
      b.damage: {0: 1.0}
  - name: withering with Piercing
    rules: {preset: quickref}
    defender: {armor_soak: 3}
    weapon: {name: weapon, pool: 10, decisive_pool: 8, damage: 12, overwhelming: 1, tags: [piercing]}
    moves: ["withering+piercing:b"]
    answers: []
    odds:
      a.initiative: {9: 0.4280501, 10: 0.0033928, 11: 0.01648, 12: 0.0418001, 13: 0.0722269, 14: 0.0946497, 15: 0.0996521,
          21: 0.087423, 22: 0.0655537, 23: 0.0428352, 24: 0.0247764, 25: 0.0128561, 26: 0.0060548, 27: 0.0026151,
          28: 0.001045, 29: 0.0003891, 30: 0.0001358, 31: 4.46e-05, 32: 1.38e-05, 33: 4.1e-06, 34: 1.1e-06}
      b.initiative: {-13: 1.1e-06, -12: 4.1e-06, -11: 1.38e-05, -10: 4.46e-05, -9: 0.0001358, -8: 0.0003891, -7: 0.001045,
          -6: 0.0026151, -5: 0.0060548, -4: 0.0128561, -3: 0.0247764, -2: 0.0428352, -1: 0.0655537, 0: 0.087423,
          1: 0.0996521, 2: 0.0946497, 3: 0.0722269, 4: 0.0418001, 5: 0.01648, 6: 0.431443}
      b.damage: {0: 1.0}
  - name: decisive
    rules: {preset: quickref}
    attacker: {initiative: 12}
    weapon: {name: weapon, pool: 10, decisive_pool: 8, damage: 12, overwhelming: 1}
    moves: ["decisive:b"]
    answers: []
    odds:
      a.initiative: {3: 0.375976, 9: 0.624024}
      b.initiative: {6: 1.0}
      b.damage: {0: 0.6248424, 1: 0.0065473, 2: 0.0240069, 3: 0.0533487, 4: 0.0800231, 5: 0.085358, 6: 0.0663895,
          7: 0.059484}
  - name: decisive with Chopping against Hardness
    rules: {preset: quickref}
    defender: {hardness: 10}
    weapon: {name: weapon, pool: 10, decisive_pool: 8, damage: 12, overwhelming: 1, tags: [chopping]}
    moves: ["decisive+chopping:b"]
    answers: []
    odds:
      a.initiative: {3: 0.375976, 6: 0.624024}
      b.initiative: {6: 1.0}
      b.damage: {0: 0.630339, 1: 0.0336797, 2: 0.0785861, 3: 0.1047814, 4: 0.0873179, 5: 0.0465695, 6: 0.0155232,
          7: 0.0032032}
