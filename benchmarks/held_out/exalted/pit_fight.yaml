format: 1
ruleset: exalted
description: Two pit fighters who wrestle, against a whip and a mace.
rules: {preset: corebook}
sides:
  - name: wrestlers
    fighters:
      - {id: ox, name: Ox, use: wrestler, soak: 4}
      - id: eel
        name: Eel
        sheet: {strength: 2, dexterity: 4, stamina: 3, wits: 4, brawl: 3, athletics: 4, awareness: 3, dodge: 4}
  - name: keepers
    fighters:
      - {id: lash, name: Lash, use: duelist, attacks: [whip, knife]}
      - id: keeper
        name: Keeper
        join_battle: 5
        movement: 4
        parry: 5
        evasion: 2
        soak: 8
        armor_soak: 3
        attacks:
          - {name: mace, pool: 11, decisive_pool: 7, damage: 12, tags: [bashing, smashing]}
