format: 1
ruleset: exalted
description: "To first blood, a billhook against a rider whose armor turns most blows, but not a fall."
rules:
  ban: [move, rush, disengage, withdraw, flurry, aim, grapple, disarm, delay, clash, full_defense]
sides:
  - fighters:
      - id: footman
        join_battle: 2
        parry: 1
        evasion: 0
        soak: 12
        hardness: 7
        health: []
        attacks:
          - {name: billhook, pool: 2, decisive_pool: 5, damage: 5, tags: [reaching]}
        last_attacker: rider
  - fighters:
      - id: rider
        join_battle: 4
        parry: 0
        evasion: 0
        soak: 12
        hardness: 15
        mount_speed: 2
        health: []
        attacks:
          - {name: sabre, pool: 3, decisive_pool: 2, damage: 5}
        last_attacker: footman
