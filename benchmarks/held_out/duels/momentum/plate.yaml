format: 1
ruleset: momentum
description: "Two knights in heavy armor, who seldom hit without Focus. Focus, or keep the Momentum to Interfere?"
rules:
  attacks_per_turn: 1
  ban: [move, flourish, fist, tag, dodge, parry]
sides:
  - fighters:
      - id: paladin
        body: 9
        refill: 2
        armor_rating: 6
        weapons: [short_sword]
        abilities:
          weapon: {talent: 8, training: 6}
          maneuver: {talent: 8, training: 8, modifier: 1}
  - fighters:
      - id: reaver
        body: 12
        refill: 2
        armor_rating: 6
        weapons: [maul]
        abilities:
          weapon: {talent: 6, training: 6}
          maneuver: {talent: 6, training: 8, modifier: 1}
