format: 1
ruleset: brawl
description: A quick brawler against a strong one.
sides:
  - name: blue
    fighters: [{id: boxer, power: 2, health: 8, breath: 2}]
  - name: red
    fighters: [{id: bruiser, power: 3, health: 7}]
