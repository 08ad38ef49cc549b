format: 1
ruleset: exalted
description: A bare-handed wrestler against a swordsman.
rules: {preset: corebook}
sides:
  - name: wrestler
    fighters:
      - {id: wrestler, name: Wrestler, use: wrestler}
  - name: duelist
    fighters:
      - {id: duelist, name: Duelist, use: duelist}
