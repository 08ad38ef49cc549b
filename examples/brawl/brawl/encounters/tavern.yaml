format: 1
ruleset: brawl
description: Two bouncers against three drinkers.
sides:
  - name: bouncers
    fighters: [{id: bouncer, power: 3, health: 8, count: 2}]
  - name: drinkers
    fighters: [{id: drinker, power: 1, health: 6, count: 3}]
