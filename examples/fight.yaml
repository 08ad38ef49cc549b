format: 1
ruleset: exalted
sides:
  - name: party
    fighters: [party.txt]    # pasted stat blocks, Foundry VTT, Lot-Casting Atemi or CSV
  - name: bandits
    fighters: [{id: bandit, use: bandit, count: 4}]
