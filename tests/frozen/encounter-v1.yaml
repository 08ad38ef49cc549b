format: 1
ruleset: exalted
name: The shambles
rules: {preset: quickref, max_rounds: 20, ban: [grapple]}
catalog: catalog-v1.yaml
sides:
  - name: heroes
    fighters:
      - id: mira
        join_battle: 7
        movement: 6
        parry: 5
        evasion: 3
        soak: 8
        armor_soak: 5
        hardness: 0
        attacks:
          - {name: axe, pool: 11, decisive_pool: 9, damage: 12, overwhelming: 1, tags: [chopping]}
        at: [5, 5]
        initiative: 29
        damage: 2
  - name: butchers
    fighters:
      - {use: butcher, count: 2}
      - militia
